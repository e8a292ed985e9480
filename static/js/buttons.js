// The buttons that take a result away: copy, text, print and a picture for a slide.
const toast = document.getElementById("toast");

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Plain http on a classroom network has no clipboard API.
    const field = Object.assign(document.createElement("textarea"), { value: text, className: "unseen", readOnly: true });
    field.style.whiteSpace = "pre"; // or a table's tabs would be copied as spaces
    const focused = document.activeElement;
    focused.after(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    focused.focus();
    return copied;
  }
}

function tidy(part) {
  const spelt = part.cloneNode(true);
  for (const blank of spelt.querySelectorAll(".blank b, .pattern .missing")) blank.textContent = "_";
  for (const lineBreak of spelt.querySelectorAll("br")) lineBreak.replaceWith(" ");
  for (const aside of spelt.querySelectorAll(":is(th, td) > small")) aside.textContent = ` (${aside.textContent.trim()})`;
  return spelt.textContent.replaceAll("\u200e", "").replace(/\s+/g, " ").trim();
}

// A spreadsheet would run a pasted cell that begins like a formula.
const cellText = (cell) => tidy(cell).replace(/^[=+@-]/, "'$&");

// A column of bars has no text, so it is left out, and each heading stays over its figures.
function tableText(table) {
  const bars = table.querySelector("td > .bar")?.parentElement;
  const spread = (cell) => Array.from({ length: cell.colSpan }, (_, at) => (at && !cell.closest("thead") ? "" : cellText(cell)));
  const isKept = (_, column) => column !== bars?.cellIndex || tidy(bars);
  return [...table.rows].map((row) => [...row.cells].flatMap(spread).filter(isKept).join("\t")).join("\n");
}

function textOf(part) {
  if (part.rows) return tableText(part);
  if (part.matches("ol, ul")) return [...part.children].map(tidy).join(part.matches(".ladder") ? " → " : "\n");
  if (part.matches("div, dl")) return part.innerText;
  return part.matches("pre, .passage:not(.replay *)") ? part.textContent.trim() : tidy(part);
}

function textAt(selector) {
  const parts = [...document.querySelectorAll(selector)];
  return parts.map(textOf).join(parts.every((part) => part.matches(".ladder, text")) ? "\n" : "\n\n");
}

function say(message) {
  toast.textContent = message;
  setTimeout(() => {
    if (toast.textContent === message) toast.textContent = "";
  }, 4000);
}

function titleOf(button) {
  const heading = button.closest(".headline").querySelector("h1, h2, h3");
  const [whole, detail] = [heading, heading.querySelector("small")].map((part) => part?.innerText.replace(/\s+/g, " ").trim());
  return detail && whole.endsWith(detail) ? `${whole.slice(0, -detail.length)}· ${detail}` : whole;
}

function save(button, file, ending) {
  const name = `${titleOf(button).replace(/[^\p{L}\p{N}]+/gu, " ").slice(0, 60).trim().replaceAll(" ", "-")}.${ending}`;
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name }).click();
}

async function takeAway(button) {
  const { copy: copied, text, slide } = button.dataset;
  if (copied) {
    button.focus();
    say((await copy(textAt(copied))) ? "Copied." : "This browser would not copy. Select the text and copy it yourself.");
  } else if (text) {
    save(button, new Blob([`${textAt(text)}\n`], { type: "text/plain" }), "txt");
  } else if (slide) {
    const { script, picture, source } = button.closest(".take-away").dataset;
    const { drawSlide } = await import(script);
    save(button, await drawSlide(picture, titleOf(button), source, slide), slide);
  } else {
    closeMenus();
    print();
  }
}

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".take-away[open]")) {
    if (menu === except) continue;
    if (menu.contains(document.activeElement)) menu.querySelector("summary").focus();
    menu.open = false;
  }
}

// This captures, since requests.js lets a click on a link to another page go no further.
document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy], [data-text], [data-slide], [data-print]");
  if (button) await takeAway(button).catch(() => say("That could not be saved. Check the wifi, then try again."));
  closeMenus(target.closest("summary")?.parentElement);
}, { capture: true });

document.addEventListener("keydown", ({ key }) => key === "Escape" && closeMenus());
