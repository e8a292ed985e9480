// A slider changes the result as it moves. It is not itself redrawn, so a drag goes on.
import { replaceAddress } from "./address.js";

const PAUSE_MS = 60;
let timer;
let latest;

async function rewrite(form) {
  latest?.abort();
  latest = new AbortController();
  const address = `${form.action}?${new URLSearchParams(new FormData(form))}`;
  const reply = await fetch(address, { headers: { "HX-Request": "true" }, signal: latest.signal });
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  if (!reply.ok || document.getElementById("message")) return form.requestSubmit();
  for (const part of form.dataset.redraws.split(", ")) {
    document.querySelector(part).replaceWith(page.querySelector(part));
    htmx.process(document.querySelector(part));
  }
  replaceAddress(reply.url);
  document.getElementById("announcer").textContent = document.getElementById("headline").textContent;
  document.dispatchEvent(new Event("wordwalk:redrawn"));
}

document.addEventListener("input", ({ target }) => {
  const slider = document.getElementById(`${target.name}-slider`) ?? (target.dataset.sets && target);
  if (!slider) return;
  if (target !== slider) {
    slider.value = target.value;
    return;
  }
  slider.form.elements[slider.dataset.sets].value = slider.value;
  clearTimeout(timer);
  // If it cannot be fetched, the form's own request says why.
  const failed = (error) => error.name === "AbortError" || slider.form.requestSubmit();
  timer = setTimeout(() => rewrite(slider.form).catch(failed), PAUSE_MS);
});
