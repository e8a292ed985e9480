// A marked passage is one tab stop, and the arrow keys move among its words.
const wordsOf = (form) => [...form.querySelectorAll("button")];

function makeOneStop() {
  for (const form of document.querySelectorAll("[data-words]")) {
    const words = wordsOf(form);
    const stop = form.querySelector("[aria-current]") ?? words[0];
    for (const word of words) word.tabIndex = word === stop ? 0 : -1;
  }
}

makeOneStop();
for (const redrawn of ["htmx:afterSettle", "wordwalk:redrawn"]) document.addEventListener(redrawn, makeOneStop);

document.addEventListener("keydown", (event) => {
  const form = event.target.closest("[data-words]");
  if (!form || event.altKey || event.metaKey) return;
  const words = wordsOf(form);
  const at = words.indexOf(event.target);
  const right = getComputedStyle(event.target).direction === "rtl" ? -1 : 1;
  const next = words[{ ArrowLeft: at - right, ArrowRight: at + right, Home: 0, End: words.length - 1 }[event.key]];
  if (!next) return;
  event.preventDefault();
  event.target.tabIndex = -1;
  next.tabIndex = 0;
  next.focus();
});
