// Safari throws after 100 changes to the history in 10 seconds, which would stop htmx in the middle
// of a step. A change that is refused is tried again, and only the latest one matters.
const RETRY_MS = 1000;
let retry;

for (const name of ["pushState", "replaceState"]) {
  const change = history[name].bind(history);
  history[name] = function attempt(state, title, address) {
    const changesNothing = name === "replaceState" && history.state && address === location.href;
    if (changesNothing) return;
    clearTimeout(retry);
    try {
      change(state, title, address);
    } catch (error) {
      if (error.name !== "SecurityError") throw error;
      retry = setTimeout(attempt, RETRY_MS, state, title, address);
    }
  };
}
