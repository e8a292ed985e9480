// At a real choice, the die is seen to fall on its word before the passage goes on.
const FALLING_MS = 700;

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const building = document.getElementById("building");
  if (detail.requestConfig.elt.id !== "roll" || "forced" in building.dataset) return;
  const pick = new URL(detail.xhr.responseURL).searchParams.get("picks")?.split(".").pop();
  const row = building.querySelector(`[data-pick="${pick}"]`) ?? building.querySelector("[data-pick=other]");
  row?.classList.add("fell");
  detail.swapOverride = `innerHTML swap:${FALLING_MS}ms`;
});
