// The teacher's sheet shows each edit as it is typed, so that printing never misses one.
import { recall, remember } from "./session.js";

const PAUSE = 400;
let timer;
let latest;
let isStale = false;

async function refresh() {
  clearTimeout(timer);
  const form = document.getElementById("edit");
  if (!form) return;
  const body = new URLSearchParams(new FormData(form));
  if (body.has("sheet")) body.set("do", "update"); // the page says that it is saved, so it must be
  latest = fetch(form.action, { method: "POST", body });
  const asked = latest;
  const reply = await asked;
  if (!reply.ok) throw new Error(reply.statusText);
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  if (asked !== latest || !form.isConnected) return;
  for (const part of document.querySelectorAll("[data-worded]")) part.replaceWith(page.getElementById(part.id));
  isStale = false;
}

function warn() {
  document.getElementById("toast").textContent = "Wordwalk could not put your edit on the sheet. It is still in its box: check the wifi, then try again.";
}

document.addEventListener("input", ({ target }) => {
  if (!target.closest("#edit")) return;
  [isStale, latest] = [true, null];
  clearTimeout(timer);
  timer = setTimeout(() => refresh().catch(warn), PAUSE);
});

document.addEventListener("click", ({ target }) => {
  if (!target.closest("#print-sheet")) return;
  if (isStale) refresh().then(() => print(), warn);
  else print();
});

// A draft has one ticket until another sheet is made, so that sharing it again changes the same sheet.
document.addEventListener("submit", ({ target }) => {
  if (target.matches(".make")) remember(`ticket.${document.getElementById("edit")?.dataset.draft}`, null);
  if (target.id !== "edit") return;
  const key = `ticket.${target.dataset.draft}`;
  remember(key, recall(key) ?? crypto.getRandomValues(new Uint32Array(4)).join("-"));
  target.elements.ticket.value = recall(key) ?? "";
}, { capture: true });
