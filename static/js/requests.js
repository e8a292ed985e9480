// What happens around every htmx request that redraws the page: waiting, failing, focus and announcements.
import { replaceAddress } from "./address.js";

const SLOW_MS = 400;
const READING_MS = 2000;
const WORKING = "Working…";
const LOST = "The connection to Wordwalk was lost. Check the wifi, then try again.";

const main = document.getElementById("main");
const toast = document.getElementById("toast");
const announcer = document.getElementById("announcer");
let slowTimer;
let asked;
let lostAt;
let scrolledTo;
let openFolds = [];

const folds = () => [...main.querySelectorAll(":is(.rail, form) details:not(.take-away) > summary")];

function stopWaiting() {
  clearTimeout(slowTimer);
  document.body.classList.remove("working");
  if (toast.textContent === WORKING) toast.textContent = "";
}

document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  if (detail.target !== main) return;
  stopWaiting();
  toast.textContent = "";
  asked = {
    from: location.pathname,
    ready: detail.elt.closest("[data-ready]")?.dataset.ready,
    isStep: detail.elt.getAttribute("hx-push-url") === "false",
  };
  slowTimer = setTimeout(() => {
    document.body.classList.add("working");
    toast.textContent = WORKING;
  }, SLOW_MS);
  detail.xhr.addEventListener("loadend", stopWaiting);
});

for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, ({ detail }) => {
    if (detail.target !== main) return;
    toast.textContent = LOST;
    lostAt = performance.now();
  });
}

// A class's pages poll, so they learn when the connection is back.
document.addEventListener("wordwalk:connected", () => {
  if (toast.textContent === LOST && performance.now() - lostAt > READING_MS) toast.textContent = "";
});

// A link to another page is an ordinary one, so that Back returns to the same spot.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (link?.pathname && link.pathname !== location.pathname) event.stopPropagation();
}, { capture: true });

// Android ignores preventScroll when the focus moves, so the page is put back where it was.
document.addEventListener("htmx:beforeSwap", () => {
  scrolledTo = scrollY;
  openFolds = folds().filter((summary) => summary.parentElement.open).map((summary) => summary.textContent);
});

document.addEventListener("htmx:afterSettle", ({ target, detail }) => {
  if (target !== main) return;
  if (asked.isStep) replaceAddress(detail.xhr.responseURL);
  for (const summary of folds()) summary.parentElement.open ||= openFolds.includes(summary.textContent);
  scrollTo(scrollX, scrolledTo);
  const arrived = location.pathname !== asked.from;
  const spoken = [...(arrived ? main.querySelectorAll("h1") : []), ...main.querySelectorAll("[data-announce]")];
  announcer.textContent = spoken.map((part) => part.textContent.replace(/\s+/g, " ").trim()).join(". ");
  if (arrived) scrollTo(0, 0);
  const result = main.querySelector("[data-reveal]");
  if (result) reveal(result);
  if (!main.querySelector("[aria-invalid]")) placeFocus(result);
});

function reveal(result) {
  const { top } = result.getBoundingClientRect();
  // Someone who is stepping and has scrolled further down wants to stay there.
  const stepping = asked.isStep && !result.hasAttribute("data-final");
  const outOfSight = stepping ? top > innerHeight * 0.6 : top < 0 || top > innerHeight * 0.75;
  if (outOfSight) result.scrollIntoView({ block: result.matches(".message") ? "center" : "start" });
}

function placeFocus(result) {
  const field = asked.ready && document.getElementById(asked.ready);
  if (field && (asked.isStep || matchMedia("(pointer: fine)").matches)) {
    if (asked.isStep) field.focus();
    else focusInPlace(field);
    field.select();
    return;
  }
  const focused = document.activeElement;
  const leftBehind = !asked.isStep && focused.getBoundingClientRect().top > innerHeight;
  // The arrow keys step only once the focus has left the field where Enter was pressed.
  const blocksKeys = focused.matches("input, select") && main.querySelector("#autoplay, word-ripple");
  if (field || leftBehind || blocksKeys || !main.contains(focused)) {
    // On a phone this also puts away the keyboard, which would cover the result.
    focusInPlace(result ?? document.getElementById("result") ?? main);
  }
}

function focusInPlace(part) {
  const top = scrollY;
  part.focus({ preventScroll: true });
  scrollTo(scrollX, top);
}

// Typing with the focus on no field starts a new word in the page's first box.
document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
  const field = document.getElementById(main.querySelector(".rail [data-ready]")?.dataset.ready);
  if (!field || !/^\p{L}$/u.test(key) || ctrlKey || metaKey || altKey) return;
  if (target.closest("input, select, textarea, dialog")) return;
  field.focus();
  field.select();
});
