// Tell the server this device's date, so that today's puzzle is the student's own today.
const ROOT = new URL("../..", import.meta.url).pathname;

function tellTheDay() {
  const now = new Date();
  const today = new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  const midnight = new Date(now.getFullYear(), now.getMonth(), now.getDate() + 1);
  const isTold = () => document.cookie.includes(`wordwalk_day=${today}`);
  if (isTold()) return;
  document.cookie = `wordwalk_day=${today}; path=${ROOT}; max-age=${Math.ceil((midnight - now) / 1000)}; samesite=lax`;
  // Where cookies are blocked, asking again would only bring the same page for ever.
  const shown = document.querySelector("[data-streak]")?.dataset.streak;
  if (shown && shown !== today && isTold()) location.reload();
}

tellTheDay();
document.addEventListener("htmx:afterSettle", tellTheDay);
