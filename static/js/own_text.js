// Someone who has chosen a file or pasted a text, and then presses Write, means that text.
document.addEventListener("submit", (event) => {
  const upload = event.target.matches("[data-uploads-first]") && document.querySelector("[data-upload]");
  if (!upload) return;
  const { file, pasted } = upload.elements;
  if (!file.files.length && !pasted.value.trim()) return;
  event.preventDefault();
  event.stopPropagation();
  upload.querySelector("button").click();
}, { capture: true });
