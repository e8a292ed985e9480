// A text that is chosen or pasted on one of the writer's pages is used at once, as the controls stand.
const CONTROLS = ".rail [data-controls]";
const ownText = () => document.getElementById("own-text");

document.addEventListener("change", ({ target }) => {
  if (target.form === ownText() && target.files?.length) ownText().querySelector("button").click();
});

document.addEventListener("input", ({ target, inputType }) => {
  if (target.form === ownText() && inputType === "insertFromPaste") ownText().querySelector("button").click();
});

// Someone who has typed a text, and then presses the page's main button, means that text.
document.addEventListener("submit", (event) => {
  if (!event.target.matches(CONTROLS) || !ownText()?.elements.pasted.value.trim()) return;
  event.preventDefault();
  event.stopPropagation();
  ownText().querySelector("button").click();
}, { capture: true });

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt !== ownText()) return;
  for (const field of document.querySelector(CONTROLS).elements) {
    // An N that nobody chose is left to the server, which lowers it for a very short text.
    const isUntouched = field.type === "checkbox" ? field.checked === field.defaultChecked : field.value === field.defaultValue;
    if (!field.name || field.name === "text" || isUntouched) continue;
    detail.formData.set(field.name, field.type === "checkbox" && !field.checked ? "" : field.value);
  }
});
