// What is typed outlasts a reload, Back and a visit to another page.
//
// A form with data-draft keeps its drafts after it is sent. Any other tool's form drops them then, since its
// address has them. One with data-resends may hold more than an address can, and is then sent again.
import { recall, remember } from "./session.js";

const DRAFTED = "form:is([data-draft], [data-controls], #own-text)";
const nameOf = (form) => `draft.${form.dataset.draft ?? `${location.pathname}.${form.id}`}`;
const fieldsOf = (form) => [...form.querySelectorAll("textarea, input[type=text], input:not([type]), select[data-kept]")];
const defaultOf = (field) => field.defaultValue ?? field.querySelector("[selected]")?.value;
const edited = new WeakSet();
let sent;

// A draft returns only to a box that holds what it held when the draft was typed over it.
function restore(form) {
  const drafts = recall(nameOf(form)) ?? {};
  const restored = fieldsOf(form).filter((field) => {
    const { over, text } = drafts[field.name] ?? {};
    const isOffered = !field.options || [...field.options].some(({ value }) => value === text);
    return text !== undefined && over === defaultOf(field) && text !== over && isOffered;
  });
  for (const field of restored) {
    field.value = drafts[field.name].text;
    field.closest("details")?.setAttribute("open", "");
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  return restored.length > 0 && drafts.hasNoAddress;
}

document.addEventListener("DOMContentLoaded", () => {
  for (const form of document.querySelectorAll(DRAFTED)) {
    if (!restore(form)) continue;
    form.setAttribute("hx-push-url", "false");
    setTimeout(() => form.requestSubmit()); // once htmx has taken the form over
  }
});

function restoreAll() {
  for (const form of document.querySelectorAll(DRAFTED)) restore(form);
}

document.addEventListener("input", ({ target }) => {
  edited.add(target);
  if (!target.form?.matches(DRAFTED) || !fieldsOf(target.form).includes(target)) return;
  const draft = { over: defaultOf(target), text: target.value };
  remember(nameOf(target.form), { ...recall(nameOf(target.form)), [target.name]: draft });
});

document.addEventListener("htmx:beforeRequest", ({ detail: { elt } }) => {
  sent = elt.matches(DRAFTED) && { name: nameOf(elt), ...elt.dataset };
});

document.addEventListener("htmx:beforeSwap", ({ detail: { xhr } }) => {
  if (!sent || xhr.status >= 400) return;
  const hasNoAddress = "resends" in sent && !new URL(xhr.responseURL).search;
  remember(sent.name, sent.draft || hasNoAddress ? { ...recall(sent.name), hasNoAddress } : null);
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-forgets-drafts]")) remember(nameOf(target.closest("form")), null);
}, { capture: true });

// The first tap on a box that holds the last word or an example selects it, so that typing replaces it.
document.addEventListener("click", ({ target }) => {
  if (target.matches("textarea")) target.classList.add("tapped"); // a phone's small box then opens out
  const isReplaced = target.matches(".rail input[type=text]") || target.form?.dataset.example === target.name;
  if (!target.name || !isReplaced || edited.has(target)) return;
  edited.add(target);
  if (target.selectionStart === target.selectionEnd) target.select();
});

for (const redrawn of ["wordwalk:redrawn", "htmx:afterSettle"]) document.addEventListener(redrawn, restoreAll);
