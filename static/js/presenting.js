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

  document.addEventListener("DOMContentLoaded", () => {
    present(page.contains("presenting"));
    document.getElementById("present").addEventListener("click", () => {
      present(!page.contains("presenting"));
    });
  });

  document.addEventListener("click", ({ target }) => {
    const control = target.closest("[data-present]");
    if (control) present(control.dataset.present !== "off");
  });

  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") present(false);
  });
}
