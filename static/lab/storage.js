// Where a track's code and ticks are kept: with the student's seat if they have one, and else in this browser.
//
// Each keeper has the `code` and `passed` to begin with, and a `save`. It tells the page of any `onTrouble`, and of
// code from elsewhere with `onNewer`.
const PAUSE_MS = 1000;
const RETRY_MS = 5000;
const ASK_MS = 60000;

// A browser may block its storage.
function read(key) {
  try {
    return localStorage.getItem(`wordwalk.lab.${key}`);
  } catch {
    return null;
  }
}

function write(key, value) {
  try {
    if (value === null) localStorage.removeItem(`wordwalk.lab.${key}`);
    else localStorage.setItem(`wordwalk.lab.${key}`, value);
    return true;
  } catch {
    return false;
  }
}

export function keptInBrowser(track, page) {
  addEventListener("storage", ({ key, newValue }) => {
    const isNews = key === `wordwalk.lab.${track}.code` && newValue !== null && !document.hasFocus();
    if (isNews) page?.onNewer(newValue, read(`${track}.passed`) ?? "", "");
  });
  return {
    code: read(`${track}.code`),
    passed: read(`${track}.passed`) ?? "",
    save(code, passed) {
      const isKept = write(`${track}.passed`, passed) && write(`${track}.code`, code);
      if (!isKept) page?.onTrouble("This browser will not keep your code. Download it before you leave.");
    },
  };
}

export function keptWithSeat({ track, seat, draft }, page) {
  const versionOf = (saved) => (saved ? `${saved.writer}.${saved.edit}` : "");
  // What has not reached the server waits in the browser, for this seat alone.
  const unsent = `unsent.${seat.key}.${track}`;
  const fresh = { ...draft, writer: crypto.getRandomValues(new Uint32Array(2)).join("-"), edit: 0 };
  let state = JSON.parse(read(unsent)) ?? { ...fresh, over: versionOf(draft) };
  let sentEdit = 0;
  let timer;

  async function send(keepalive = false) {
    clearTimeout(timer);
    const { edit } = state;
    if (edit === sentEdit) return true;
    const body = new URLSearchParams({ ...state, track, student: seat.id });
    const reply = await fetch(seat.address, { method: "POST", body, keepalive }).catch(() => null);
    const answer = await reply?.json().catch(() => null);
    if (!answer || answer.refusal) {
      page.onTrouble(answer?.refusal ?? "Your latest changes have not reached your seat yet. Check the wifi.");
      timer = setTimeout(send, RETRY_MS);
      return false;
    }
    sentEdit = edit;
    page.onTrouble("");
    if (edit === state.edit) write(unsent, null);
    if (answer.newer) {
      state = { ...state, over: versionOf(answer.newer) };
      const news = "This is your newer code, from another device or tab. Undo brings back what was here.";
      page.onNewer(answer.newer.source, answer.newer.passed, news);
    }
    return !answer.newer;
  }

  // A page that was left open must not show its code to whoever comes next.
  async function askIfStillSeated() {
    const reply = await fetch(`${seat.address}?student=${seat.id}`, { cache: "no-store" }).catch(() => null);
    if (reply?.status === 409) location.reload();
  }

  addEventListener("pagehide", () => send(true));
  document.addEventListener("visibilitychange", () => (document.hidden ? send(true) : askIfStillSeated()));
  setInterval(askIfStillSeated, ASK_MS);
  timer = setTimeout(send, PAUSE_MS);
  return {
    code: state.source ?? null,
    passed: state.passed ?? "",
    send,
    save(source, passed) {
      state = { ...state, source, passed, edit: state.edit + 1 };
      write(unsent, JSON.stringify(state));
      clearTimeout(timer);
      timer = setTimeout(send, PAUSE_MS);
    },
  };
}
