// The game's on-screen keyboard, and typing that carries on while a move is on its way.
const field = () => document.querySelector(".board #word");
let sent = "";
let typedSince = "";

function show(text) {
  field().value = text;
  field().setSelectionRange(text.length, text.length);
  field().dispatchEvent(new Event("input", { bubbles: true }));
}

function press(key) {
  const input = field();
  const { tiles, resizes } = input.parentElement.dataset;
  const [from, to] = [input.selectionStart, input.selectionEnd];
  if ("erase" in key.dataset) {
    const last = input.value.slice(0, from).match(/\P{M}\p{M}*$/u)?.[0] ?? "";
    input.setRangeText("", from === to ? from - last.length : from, to, "end");
  } else if (from < to || input.value.replace(/\p{M}|[\udc00-\udfff]/gu, "").length < Number(tiles) + (resizes === "")) {
    input.setRangeText(key.textContent, from, to, "end");
  }
  input.focus({ preventScroll: true });
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

// With these keys on show, a phone's own keyboard would only cover the board.
function prepare() {
  if (!field()) return;
  if (document.querySelector(".keyboard")?.offsetParent) field().inputMode = "none";
  show(field().value || typedSince);
  typedSince = "";
}

document.addEventListener("click", ({ target }) => {
  const key = target.closest(".keyboard button");
  if (key) press(key);
});

document.addEventListener("mousedown", (event) => {
  if (event.target.closest(".keyboard")) event.preventDefault(); // the field keeps the focus
});

document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
  const isLetter = /^\p{L}$/u.test(key) && !ctrlKey && !metaKey;
  if (isLetter && !target.closest("input, select, textarea, dialog")) field()?.focus();
});

// The second half of a double tap finds the box empty, and must not replace the move that it sent.
document.addEventListener("htmx:confirm", (event) => {
  if (event.detail.elt.id === "next" && !field()?.value.trim()) event.preventDefault();
});

document.addEventListener("htmx:beforeSend", ({ detail }) => {
  if (detail.elt.id !== "next") return;
  sent = field().value;
  show("");
  // A move that never arrives is put back, to be sent again.
  detail.xhr.addEventListener("loadend", () => {
    const failed = [0, 502, 503, 504].includes(detail.xhr.status);
    if (failed && field() && !field().value) show(sent);
  });
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  typedSince = detail.requestConfig.elt.id === "next" ? field()?.value ?? "" : "";
});

prepare();
// After requests.js has placed the focus, which selects the whole field.
document.addEventListener("htmx:afterSettle", () => queueMicrotask(prepare));
