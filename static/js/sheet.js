// A student's sheet checks each answer as it is finished, and keeps the answers on the device.
const form = document.getElementById("answers");
const fields = [...(form?.querySelectorAll("input") ?? [])];
const storageKey = `answers${location.search}`;
let latest;

async function check() {
  const toast = document.getElementById("toast");
  latest = fetch(form.action, { method: "POST", body: new URLSearchParams(new FormData(form)) });
  const asked = latest;
  try {
    const reply = await asked;
    if (reply.status === 410) return location.reload();
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    if (asked !== latest) return;
    for (const mark of form.querySelectorAll("[data-marked]")) {
      const { textContent, className } = page.getElementById(mark.id);
      if (mark.textContent !== textContent) Object.assign(mark, { textContent, className });
    }
    toast.textContent = "";
  } catch {
    toast.textContent = "The connection to Wordwalk was lost. Your answers are still here: check the wifi, then try again.";
  }
}

function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    // Storage is blocked, so the answers last for this page.
  }
}

if (form) {
  withStorage((kept) => {
    const answers = JSON.parse(kept.getItem(storageKey)) ?? {};
    for (const field of fields) field.value ||= answers[field.name] ?? "";
  });
  if (fields.some((field) => field.value)) check();

  form.addEventListener("input", ({ target }) => {
    withStorage((kept) => kept.setItem(storageKey, JSON.stringify(Object.fromEntries(new FormData(form)))));
    document.getElementById(`mark-${target.name}`).textContent = "";
    if ([...target.value].length === Number(target.parentElement.dataset.tiles)) check();
  });
  form.addEventListener("change", ({ target }) => document.getElementById(`mark-${target.name}`).textContent || check());
  document.getElementById("clear").addEventListener("click", () => {
    withStorage((kept) => kept.removeItem(storageKey));
    for (const field of fields) field.value = "";
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    check();
  });
  form.addEventListener("keydown", (event) => {
    const next = fields[fields.indexOf(event.target) + 1];
    if (event.key !== "Enter" || !event.target.matches("input") || !next) return;
    event.preventDefault();
    next.focus();
  });
}
