// Light up the routes of the word or chain under the pointer or the focus.
function light(source) {
  const route = new Set(source?.dataset.route.split(" "));
  for (const node of document.querySelectorAll(".picture .node")) {
    node.classList.toggle("lit", route.has(node.dataset.word));
  }
  for (const edge of document.querySelectorAll(".picture .edge")) {
    edge.classList.toggle("lit", route.has(edge.dataset.from) && route.has(edge.dataset.to));
  }
  for (const chain of document.querySelectorAll(".chain[data-route]")) {
    chain.classList.toggle("lit", chain.dataset.route.split(" ").every((word) => route.has(word)));
  }
}

// A finger cannot point without tapping, so its first tap on a word only lights the routes.
let tapped;
document.addEventListener("click", (event) => {
  const node = event.target.closest(".picture a");
  if (node && node !== tapped && matchMedia("(hover: none)").matches) {
    event.preventDefault();
    light(node);
  }
  tapped = node;
});

for (const name of ["pointerover", "focusin"]) {
  document.addEventListener(name, ({ target }) => {
    light(target.closest("[data-route]") ?? document.activeElement.closest("[data-route]"));
  });
}
