// Keys and auto-play for the pages that go one step at a time.
const PAUSE_MS = 1100;

let playing = false;
let timer;

const playButton = () => document.getElementById("autoplay");
const repeated = () => document.getElementById(playButton()?.dataset.repeats);

function play(on) {
  clearTimeout(timer);
  playing = on && Boolean(repeated());
  const button = playButton();
  if (button) button.textContent = playing ? "Pause" : button.dataset.label;
}

function toggle() {
  play(!playing);
  if (playing) repeated().click();
}

document.addEventListener("click", (event) => {
  if (event.target.closest("#autoplay")) toggle();
  else if (event.isTrusted && event.target.closest("main :is(a, button, summary)")) play(false);
});

// Each step redraws the form, which would wipe what someone is typing.
document.addEventListener("focusin", ({ target }) => target.matches("input, select") && play(false));

document.addEventListener("htmx:afterSettle", () => {
  play(playing);
  if (playing) timer = setTimeout(() => repeated()?.click(), PAUSE_MS);
});

for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, () => play(false));
}

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || !playButton()) return;
  if (event.target.closest("input, select, textarea")) return;
  const keys = (event.shiftKey ? "Shift+" : "") + event.key;
  const control = document.querySelector(`[aria-keyshortcuts="${CSS.escape(keys)}"]`);
  if (keys === "Shift+ ") {
    toggle();
  } else if (control) {
    play(false);
    control.click();
  } else {
    return;
  }
  event.preventDefault();
});
