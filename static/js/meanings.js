// A tapped word's meaning opens over the page. Without this, the link leads to a page of its own.
async function open(address) {
  const reply = await fetch(address, { headers: { "HX-Request": "true" } });
  const meaning = new DOMParser().parseFromString(await reply.text(), "text/html").getElementById("meaning");
  if (!meaning) return location.assign(address);
  const dialog = document.createElement("dialog");
  dialog.innerHTML = '<form method="dialog"><button class="quiet">Close</button></form>';
  dialog.setAttribute("aria-labelledby", "meaning-of");
  dialog.setAttribute("aria-describedby", "meaning");
  meaning.querySelector("h2").removeAttribute("tabindex");
  dialog.firstChild.append(meaning);
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("keydown", (event) => event.stopPropagation()); // Esc must not end Present
  document.querySelector("dialog")?.remove();
  document.body.append(dialog);
  dialog.showModal();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-meaning]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  open(link.href).catch(() => {
    document.getElementById("toast").textContent = "The connection to Wordwalk was lost. Check the wifi, then try again.";
  });
}, { capture: true });
