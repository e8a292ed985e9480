// Keys, clickers and auto-play for the pages that go one step at a time.
import { sendInsteadOf } from "./unsent.js";

const PAUSE_MS = 1100;
const HURRIED_MS = 200; // where there is no choice to look at
const INTERRUPTIONS = ["htmx:sendError", "htmx:timeout", "htmx:responseError", "wordwalk:taken-over"];

let playing = false;
let timer;
// A step's link is not known until the step before has arrived, so early presses wait their turn.
let loading = false;
const waitingKeys = [];

const playButton = () => document.getElementById("autoplay");
const repeated = () => document.getElementById(playButton()?.dataset.repeats);
const controlFor = (key) => document.querySelector(`[aria-keyshortcuts~="${CSS.escape(key)}"]`);

function play(on) {
  clearTimeout(timer);
  playing = on && Boolean(repeated());
  const button = playButton();
  if (button) button.textContent = playing ? "Pause" : button.dataset.label;
}

function toggle() {
  play(!playing);
  if (playing && !loading) repeated().click();
}

function pressWaitingKeys() {
  while (waitingKeys.length && !loading) controlFor(waitingKeys.shift())?.click();
}

// A redraw between a press and its release loses the click, so Pause acts on the press.
let pausedByPress = false;
document.addEventListener("pointerdown", ({ target }) => {
  pausedByPress = playing && Boolean(target.closest("#autoplay"));
  if (pausedByPress) play(false);
});

document.addEventListener("click", (event) => {
  const control = event.target.closest("main :is(a, button, summary)");
  if (!control || !event.isTrusted) return;
  if (control === playButton()) {
    if (!pausedByPress || !event.detail) toggle();
    return;
  }
  play(false);
  const key = control.getAttribute("aria-keyshortcuts")?.split(" ")[0];
  if (key && loading) {
    event.preventDefault();
    event.stopPropagation();
    waitingKeys.push(key);
  } else {
    waitingKeys.length = 0;
  }
}, { capture: true });

document.addEventListener("click", (event) => event.target === repeated() && sendInsteadOf(event), { capture: true });

// Each step redraws the form, which would wipe what someone is typing.
document.addEventListener("focusin", ({ target }) => target.matches("input, select") && play(false));

document.addEventListener("htmx:beforeRequest", () => {
  loading = Boolean(playButton());
});

document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id !== "main") return;
  loading = false;
  play(playing);
  const pause = document.querySelector("[data-forced]") ? HURRIED_MS : PAUSE_MS;
  if (playing) timer = setTimeout(() => repeated()?.click(), pause);
  setTimeout(pressWaitingKeys);
});

for (const interruption of INTERRUPTIONS) {
  document.addEventListener(interruption, () => {
    loading = false;
    waitingKeys.length = 0;
    play(false);
  });
}

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || !playButton()) return;
  const key = (event.shiftKey ? "Shift+" : "") + event.key;
  // A clicker's keys mean nothing to a one-line field, so they work there too.
  if (event.target.closest(key.startsWith("Page") ? "select, textarea" : "input, select, textarea")) return;
  if (key === "Shift+ ") {
    toggle();
  } else if (/^(Shift\+)?Arrow(Left|Right)$|^Page(Up|Down)$/.test(key)) {
    play(false);
    if (!(event.repeat && loading)) waitingKeys.push(key);
    pressWaitingKeys();
  } else {
    return;
  }
  event.preventDefault();
});
