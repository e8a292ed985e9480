// Copy and Print.
const toast = document.getElementById("toast");

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Plain http on a classroom network has no clipboard API.
    const field = Object.assign(document.createElement("textarea"), { value: text, className: "unseen", readOnly: true });
    const focused = document.activeElement;
    focused.after(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    focused.focus();
    return copied;
  }
}

document.addEventListener("click", async ({ target }) => {
  if (target.closest("[data-print]")) print();
  const button = target.closest("[data-copy]");
  if (!button) return;
  button.focus();
  const text = [...document.querySelectorAll(button.dataset.copy)].map((part) => part.textContent.trim()).join("\n\n");
  const message = (await copy(text)) ? "Copied." : "This browser would not copy. Select the text and copy it yourself.";
  toast.textContent = message;
  setTimeout(() => toast.textContent === message && (toast.textContent = ""), 4000);
});
