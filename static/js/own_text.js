// A text that is chosen or pasted on the writer's page is written from at once, as the controls stand.
const ownText = () => document.getElementById("own-text");

document.addEventListener("change", ({ target }) => {
  if (target.form === ownText() && target.files?.length) ownText().querySelector("button").click();
});

document.addEventListener("input", ({ target, inputType }) => {
  if (target.form === ownText() && inputType === "insertFromPaste") ownText().querySelector("button").click();
});

// Someone who has typed a text, and then presses Write, means that text.
document.addEventListener("submit", (event) => {
  if (event.target.id !== "controls" || !ownText()?.elements.pasted.value.trim()) return;
  event.preventDefault();
  event.stopPropagation();
  ownText().querySelector("button").click();
}, { capture: true });

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt !== ownText()) return;
  for (const field of document.getElementById("controls").elements) {
    // An N that nobody chose is left to the server, which lowers it for a very short text.
    const isUntouched = field.type === "checkbox" ? field.checked === field.defaultChecked : field.value === field.defaultValue;
    if (!field.name || field.name === "text" || isUntouched) continue;
    detail.formData.set(field.name, field.type === "checkbox" && !field.checked ? "" : field.value);
  }
});
