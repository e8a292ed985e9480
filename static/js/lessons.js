// A lesson's keys for a clicker, guards against hasty presses, and students' work that outlasts a step.
import { recall, remember } from "./session.js";

const KEYS = { PageDown: "next", ArrowRight: "next", PageUp: "back", ArrowLeft: "back" };

document.addEventListener("keydown", (event) => {
  const button = document.getElementById(`lesson-${KEYS[event.key]}`);
  if (!button || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey || event.repeat) return;
  if (event.target.closest("textarea, [contenteditable], dialog")) return;
  if (event.target.closest("input, select") && event.key.startsWith("Arrow")) return;
  // A search is stepped to its end first. Any other page that steps keeps the arrows, but not the clicker.
  const isPagesKey = document.querySelector(`main [aria-keyshortcuts~="${event.key}"]:not([aria-disabled])`);
  const isUnfinished = document.querySelector("#finish:not([aria-disabled])");
  if (isPagesKey && (isUnfinished || event.key.startsWith("Arrow"))) return;
  event.preventDefault();
  event.stopPropagation();
  button.click();
}, { capture: true });

function questionBefore(button) {
  const answer = document.querySelector(".phone [data-draft] textarea");
  const tidy = (text) => text.trim().split(/\s+/).join(" ");
  const isUnsent = answer && tidy(answer.value) !== tidy(answer.defaultValue);
  if (isUnsent && button.closest(".steering")) return "You have not sent your answer. Leave it unsent?";
  return button.closest("[data-confirm]")?.dataset.confirm;
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  // The second half of a double click can land on the next page's button, which the server would obey.
  if (event.detail > 1 && button.closest("[data-once]")) return event.preventDefault();
  const question = questionBefore(button);
  if (question && !confirm(question)) event.preventDefault();
});

function exploredKey() {
  const place = document.getElementById("lesson")?.dataset.explored;
  return place && `explored.${place}`;
}

// A page's state is in its address, so a student who comes back to a step goes on from where they were.
document.addEventListener("wordwalk:leaving", () => exploredKey() && remember(exploredKey(), location.href));
if (exploredKey()) {
  const left = recall(exploredKey());
  remember(exploredKey(), null);
  if (left && left !== location.href && new URL(left).pathname === location.pathname) location.replace(left);
}

// Names that a teacher has shown stay shown from page to page, while each page has some.
let isUnveiled;
function unveil(isShown) {
  const tick = document.querySelector(".unveils");
  isUnveiled = Boolean(tick && isShown);
  if (tick) tick.checked = isUnveiled;
}

// Most pages lack this script, so only a page that was left while this one was loading can have come just before it.
const wasLeftUnveiled = Date.now() - recall("left unveiled") < performance.now();
// On slow wifi, the box can be ticked before this script arrives.
unveil(wasLeftUnveiled || document.querySelector(".unveils")?.checked);
addEventListener("pagehide", () => {
  remember("left unveiled", isUnveiled ? Date.now() : null);
  unveil(false);
});
document.addEventListener("htmx:afterSwap", () => unveil(isUnveiled));
document.addEventListener("change", ({ target }) => target.matches(".unveils") && unveil(target.checked));
// Whoever presents has a projector, which may still be on when they stop.
document.getElementById("present")?.addEventListener("click", () => unveil(false));
