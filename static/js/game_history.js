// The games that this browser has won, and its streak of daily puzzles. They never leave the device.
const MOST_KEPT = 1000;
const MOST_SHOWN = 20;
const DAY_MS = 24 * 3600 * 1000;

function load() {
  try {
    return JSON.parse(localStorage.getItem("games")) ?? [];
  } catch {
    return []; // storage is blocked
  }
}

// Only a puzzle's first win is kept, so playing it again cannot improve the record.
function record(games, won) {
  if (games.some(({ pair, day }) => pair === won.pair && day === won.day)) return games;
  const all = [won, ...games].slice(0, MOST_KEPT);
  try {
    localStorage.setItem("games", JSON.stringify(all));
  } catch {
    // The record then lasts for this page.
  }
  return all;
}

// A streak lasts until a whole day goes by without a win.
function streak(games, today) {
  const days = new Set(games.filter(({ daily }) => daily).map(({ day }) => Date.parse(day)));
  const last = days.has(today) ? today : today - DAY_MS;
  let length = 0;
  while (days.has(last - length * DAY_MS)) length++;
  return length;
}

function update() {
  const won = document.querySelector("[data-won]")?.dataset.won;
  const games = won ? record(load(), JSON.parse(won)) : load();
  for (const place of document.querySelectorAll("[data-streak]")) {
    const length = streak(games, Date.parse(place.dataset.streak));
    place.textContent = length ? `Streak: ${length} day${length === 1 ? "" : "s"}` : "";
  }
  const history = document.getElementById("history");
  if (!history) return;
  history.hidden = !games.length;
  history.querySelector("ol").replaceChildren(...games.slice(0, MOST_SHOWN).map(({ day, pair, score, par }) => {
    const textContent = `${pair}${day && ` (${day})`}: ${score}, par ${par}`;
    return Object.assign(document.createElement("li"), { textContent });
  }));
}

update();
document.addEventListener("htmx:afterSettle", update);
