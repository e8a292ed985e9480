// What is typed in a form with data-draft outlasts a reload, Back and a visit to another page.
import { recall, remember } from "./session.js";

const keyOf = (field) => `draft.${field.form.dataset.draft}.${field.name}`;
const fieldsOf = (form) => [...form.querySelectorAll("textarea, input[type=text], input:not([type]), select[data-kept]")];
const draftedForms = () => [...document.querySelectorAll("form[data-draft]")];
const defaultOf = (field) => field.defaultValue ?? field.querySelector("[selected]")?.value;
const edited = new WeakSet();

// A draft returns only to a box that holds what it held when the draft was typed over it.
function restore() {
  for (const field of draftedForms().flatMap(fieldsOf)) {
    const draft = recall(keyOf(field));
    if (!draft || draft.over !== defaultOf(field) || draft.text === draft.over) continue;
    if (field.options && ![...field.options].some(({ value }) => value === draft.text)) continue;
    field.value = draft.text;
    field.closest("details")?.setAttribute("open", "");
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

document.addEventListener("input", ({ target }) => {
  edited.add(target);
  if (!target.form?.dataset.draft || !fieldsOf(target.form).includes(target)) return;
  remember(keyOf(target), { over: defaultOf(target), text: target.value });
});

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-forgets-drafts]")) return;
  for (const field of draftedForms().flatMap(fieldsOf)) remember(keyOf(field), null);
}, { capture: true });

// The first tap on a box that holds the last word or an example selects it, so that typing replaces it.
document.addEventListener("click", ({ target }) => {
  if (target.matches("textarea")) target.classList.add("tapped"); // a phone's small box then opens out
  const isReplaced = target.matches(".rail input[type=text]") || target.form?.dataset.example === target.name;
  if (!target.name || !isReplaced || edited.has(target)) return;
  edited.add(target);
  if (target.selectionStart === target.selectionEnd) target.select();
});

for (const redrawn of ["DOMContentLoaded", "wordwalk:redrawn", "htmx:afterSettle"]) {
  document.addEventListener(redrawn, restore);
}
