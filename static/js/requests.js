// What happens around every htmx request: waiting, failing, focus and announcements.
const SLOW_MS = 400;
const WORKING = "Working…";

const main = document.getElementById("main");
const toast = document.getElementById("toast");
const announcer = document.getElementById("announcer");
let slowTimer;
let pathBefore;
let readyField;

function stopWaiting() {
  clearTimeout(slowTimer);
  document.body.classList.remove("working");
  if (toast.textContent === WORKING) toast.textContent = "";
}

document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  stopWaiting();
  toast.textContent = "";
  pathBefore = location.pathname;
  readyField = detail.elt.dataset.ready;
  slowTimer = setTimeout(() => {
    document.body.classList.add("working");
    toast.textContent = WORKING;
  }, SLOW_MS);
  detail.xhr.addEventListener("loadend", stopWaiting);
});

for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, () => {
    toast.textContent = "The connection to Wordwalk was lost. Check the wifi, then try again.";
  });
}

document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target !== main) return;
  const arrived = location.pathname !== pathBefore;
  const spoken = [...(arrived ? main.querySelectorAll("h1") : []), ...main.querySelectorAll("[data-announce]")];
  announcer.textContent = spoken.map((part) => part.textContent.replace(/\s+/g, " ").trim()).join(". ");
  if (arrived) scrollTo(0, 0);
  placeFocus(arrived);
  if (!arrived || location.search) reveal(main.querySelector("[data-reveal]"));
});

// A shared link on a phone opens on its result, which a tall form would push out of sight.
if (location.search && !location.hash && performance.getEntriesByType("navigation")[0]?.type === "navigate") {
  reveal(main.querySelector("[data-reveal]"));
}

function placeFocus(arrived) {
  if (main.querySelector("[aria-invalid]")) return;
  const field = readyField && document.getElementById(readyField);
  if (field && matchMedia("(pointer: fine)").matches) {
    field.focus({ preventScroll: true });
    field.select();
  } else if (field || arrived || !main.contains(document.activeElement)) {
    // On a phone this also puts away the keyboard, which would cover the result.
    ((!arrived && document.getElementById("result")) || main).focus({ preventScroll: true });
  }
}

function reveal(element) {
  if (!element) return;
  // Someone working further down a result, such as on its bars, should stay where they are.
  const focused = document.activeElement;
  const { top } = element.getBoundingClientRect();
  const workingBelow = top < 0 && focused.closest("#result :is(table, .board)");
  if (!workingBelow && (top < 0 || top > innerHeight * 0.75)) {
    element.scrollIntoView({ block: element.matches(".message") ? "center" : "start" });
  }
}
