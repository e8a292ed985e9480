// Runs before the first paint, so that a presented page never flashes its forms.
{
  const page = document.documentElement.classList;
  page.add("js");

  // A browser that blocks storage throws. The switch then lasts for one page.
  const storage = (use) => {
    try {
      return use(sessionStorage);
    } catch {
      return null;
    }
  };

  const present = (on) => {
    page.toggle("presenting", on);
    const button = document.getElementById("present");
    if (button) button.textContent = on ? "Stop presenting" : "Present";
    storage((kept) => kept.setItem("presenting", on));
  };

  present(storage((kept) => kept.getItem("presenting")) === "true");

  // A result that is too long for the screen goes a screenful at a time, and no piece is cut in two.
  const PIECES = ".findings > li, .chain, .exercise, .gap, .answer-key, .explore > *, .passage, .examples li, .note, figure, tr";
  const MARGIN = 16;
  const hasMore = () => page.contains("presenting") && scrollY + innerHeight < document.body.scrollHeight - 2 * MARGIN;
  const offerMore = () => document.getElementById("more-below").toggleAttribute("hidden", !hasMore());
  const showMore = () => {
    const boxes = [...document.querySelectorAll(PIECES)].map((piece) => piece.getBoundingClientRect());
    // A piece that fills the screen already would only be nudged up, and show nothing new.
    const fillsScreen = ({ top, height }) => top < innerHeight / 4 && height > innerHeight - 5 * MARGIN;
    const cut = boxes.filter((box) => box.top > 2 * MARGIN && box.bottom > innerHeight - 3 * MARGIN && !fillsScreen(box));
    scrollBy(0, Math.min(innerHeight - 5 * MARGIN, ...cut.map(({ top }) => top)) - MARGIN);
  };

  document.addEventListener("DOMContentLoaded", () => {
    new ResizeObserver(offerMore).observe(document.body);
    addEventListener("scroll", offerMore);
    document.getElementById("more-below").addEventListener("click", showMore);
    // A lesson that could not start comes back to its form, which is not for the class to see.
    const wasRefused = document.getElementById("message") && document.querySelector(".starting");
    present(page.contains("presenting") && !wasRefused && !document.querySelector("[data-nothing-to-present]"));
    document.getElementById("present").addEventListener("click", () => {
      present(!page.contains("presenting"));
    });
  });

  document.addEventListener("click", ({ target }) => {
    const control = target.closest("[data-present]");
    if (control) present(control.dataset.present !== "off");
  });

  // On the window, so that a page which steps with a clicker has taken the key first.
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") present(false);
    if (event.key !== "PageDown" || event.defaultPrevented || !hasMore()) return;
    event.preventDefault();
    showMore();
  });
}
