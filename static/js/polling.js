// Keep a class's page, or else a lesson's bar, up to date. A poll is a plain fetch, apart from htmx, so
// it can never abort a move. The server answers 204 until the page's revision is out of date.
const TIMEOUT_MS = 5000;
const LOADING_MS = 15000;
const IDLE_MS = 500;

const live = () => document.getElementById("live") ?? document.querySelector("#lesson[data-poll]");
const isSending = () => document.querySelector(".htmx-request") || performance.now() < leavingUntil;
let leavingUntil = 0;
let timer;
let polling = false;

// While another page loads, a poll must neither redraw this one nor start that load again.
function leave() {
  leavingUntil = performance.now() + LOADING_MS;
  document.dispatchEvent(new Event("wordwalk:leaving"));
}

function timeLimit() {
  const stop = new AbortController();
  setTimeout(() => stop.abort(), TIMEOUT_MS);
  return stop.signal;
}

async function fetchPage(address) {
  const reply = await fetch(address, { headers: { "HX-Request": "true" }, cache: "no-store", signal: timeLimit() });
  if (reply.headers.has("HX-Redirect") && !isSending()) {
    leave();
    location.replace(reply.headers.get("HX-Redirect"));
  }
  if (reply.status === 204) return null;
  if (!reply.ok && ![403, 404].includes(reply.status)) throw new Error(reply.statusText);
  return new DOMParser().parseFromString(await reply.text(), "text/html");
}

// A paused phone must take no taps or keys.
function lockIfPaused() {
  document.getElementById("main").inert = Boolean(document.querySelector("#lesson .paused"));
}

function redrawBar(page) {
  const fresh = page.getElementById("lesson");
  if (fresh) document.getElementById("lesson").replaceWith(fresh);
  lockIfPaused();
}

function redraw(shown, fresh) {
  if (fresh.dataset.phase === shown.dataset.phase) {
    // The buttons stay, since a redraw between a press and its release would lose the click.
    shown.dataset.poll = fresh.dataset.poll;
    shown.querySelector("[data-changes]").replaceWith(fresh.querySelector("[data-changes]"));
    return;
  }
  const hadFocus = shown.contains(document.activeElement);
  shown.replaceWith(fresh);
  htmx.process(fresh);
  document.dispatchEvent(new Event("wordwalk:redrawn"));
  scrollTo(0, 0);
  if (hadFocus) document.getElementById("main").focus({ preventScroll: true });
  document.getElementById("toast").textContent = "";
  const spoken = [...fresh.querySelectorAll("[data-announce]")].map((part) => part.textContent.trim());
  document.getElementById("announcer").textContent = spoken.join(". ");
}

async function update(shown) {
  let status = "";
  try {
    const page = await fetchPage(shown.dataset.poll);
    document.dispatchEvent(new Event("wordwalk:connected"));
    // A move that was sent meanwhile brings a newer page of its own.
    if (page && shown.isConnected && !isSending()) {
      const fresh = page.getElementById("live");
      if (!fresh || fresh.dataset.phase !== shown.dataset.phase) redrawBar(page);
      if (fresh) redraw(shown, fresh);
      else if (shown.id === "live") location.replace(new URL(shown.dataset.poll, location).pathname); // the class has gone
    }
  } catch {
    status = "Reconnecting…";
  }
  const notice = document.getElementById("offline");
  if (notice && notice.textContent !== status) notice.textContent = status;
}

// Tell the teacher when the first other device reaches her computer.
async function askIfReached() {
  const box = document.getElementById("reach");
  const waiting = box?.querySelector("[data-until-reached]");
  if (!waiting || waiting.hidden) return;
  const { reached } = await (await fetch(box.dataset.ask, { signal: timeLimit() })).json();
  waiting.hidden = Boolean(reached);
  box.querySelector("[data-if-reached]").hidden = !reached;
}

async function poll() {
  if (polling) return;
  clearTimeout(timer);
  polling = true;
  if (live() && !document.hidden && !isSending()) await update(live());
  if (!document.hidden) await askIfReached().catch(() => {}); // the next turn asks again
  polling = false;
  timer = setTimeout(poll, Number(live()?.dataset.every ?? IDLE_MS));
}

// A phone that is unlocked, or finds the wifi again, catches up at once.
document.addEventListener("visibilitychange", poll);
addEventListener("online", poll);
document.addEventListener("submit", ({ target }) => target.matches(".steering") && leave());
document.addEventListener("htmx:afterSettle", lockIfPaused);
lockIfPaused();
poll();
