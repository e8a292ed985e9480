// Put a step's address in place of the last one. Safari refuses more than 100 changes in 10 seconds,
// which a held key reaches, so a refused change is tried again. Only the latest one matters.
const RETRY_MS = 1000;
let retry;

export function replaceAddress(address) {
  clearTimeout(retry);
  try {
    history.replaceState(history.state, "", address);
  } catch {
    retry = setTimeout(replaceAddress, RETRY_MS, address);
  }
}

document.addEventListener("htmx:pushedIntoHistory", () => clearTimeout(retry));
