// At a real choice, the die is seen to fall on its word before the passage goes on.
const FALLING_MS = 700;
let falling;

function catchTheDie() {
  clearTimeout(falling);
  document.querySelector(".fell")?.classList.remove("fell");
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const building = document.getElementById("building");
  if (detail.requestConfig.elt.id !== "roll" || "forced" in building.dataset) return;
  const pick = new URL(detail.xhr.responseURL).searchParams.get("picks")?.split(".").pop();
  const row = building.querySelector(`[data-pick="${pick}"]`) ?? building.querySelector("[data-pick=other]");
  row?.classList.add("fell");
  row?.scrollIntoView({ block: "nearest" });
  detail.shouldSwap = false;
  const goOn = () => htmx.swap(detail.target, detail.serverResponse, { swapStyle: "innerHTML" }, { eventInfo: detail });
  falling = setTimeout(goOn, FALLING_MS);
}, { capture: true }); // before requests.js notes how far the page is scrolled

// Whoever picks a word or moves a dial takes over from a roll that has not landed.
document.addEventListener("htmx:beforeRequest", catchTheDie);
for (const touch of ["pointerdown", "input"]) {
  document.addEventListener(touch, ({ target }) => {
    if (!target.closest("#building a, .dials input")) return;
    catchTheDie();
    htmx.trigger(target.closest("[hx-sync]"), "htmx:abort");
    document.dispatchEvent(new Event("wordwalk:taken-over"));
  });
}
