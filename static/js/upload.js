// Drag and drop, and the progress bar.
const toast = document.getElementById("toast");

const formAt = (target) => target.closest?.("[data-upload]") ?? document.querySelector("[data-upload]");
const carriesFiles = (event) => event.dataTransfer?.types.includes("Files");

function highlight(form) {
  for (const each of document.querySelectorAll("[data-upload]")) each.classList.toggle("dragged-over", each === form);
}

document.addEventListener("dragover", (event) => {
  const form = formAt(event.target);
  if (!form || !carriesFiles(event)) return;
  event.preventDefault();
  form.closest("details")?.setAttribute("open", "");
  highlight(form);
});

document.addEventListener("dragleave", () => highlight(null));

document.addEventListener("drop", async (event) => {
  const form = formAt(event.target);
  if (!form || !carriesFiles(event)) return;
  event.preventDefault();
  highlight(null);
  const dropped = [...event.dataTransfer.items].filter((item) => item.kind === "file");
  const files = await Promise.all(dropped.map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesIn(entry) : item.getAsFile();
  }));
  const chosen = new DataTransfer();
  for (const file of files.flat()) chosen.items.add(file);
  form.elements.file.files = chosen.files;
  form.requestSubmit();
});

async function filesIn(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) return [await new Promise((resolve, reject) => entry.file(resolve, reject))];
  const reader = entry.createReader();
  const entries = [];
  let batch;
  do {
    batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    entries.push(...batch);
  } while (batch.length);
  entries.sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
  return (await Promise.all(entries.map(filesIn))).flat();
}

document.addEventListener("htmx:confirm", (event) => {
  const form = event.detail.elt;
  if (!form.matches("[data-upload]")) return;
  // The server checks too. This only saves sending a doomed file over slow wifi.
  const bytes = [...form.elements.file.files].reduce((sum, file) => sum + file.size, 0);
  if (bytes > form.dataset.upload * 1e6) {
    event.preventDefault();
    toast.textContent = `This upload is over the limit of ${form.dataset.upload} MB. Split it, or save it as .txt.`;
  }
});

document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr } }) => {
  const sending = elt.matches("[data-upload]") && elt.querySelector(".sending");
  if (!sending) return;
  const [bar, words] = sending.children;
  sending.hidden = false;
  bar.value = 0;
  words.textContent = "Sending…";
  xhr.upload.addEventListener("progress", ({ loaded, total }) => (bar.value = (100 * loaded) / total));
  xhr.upload.addEventListener("load", () => (words.textContent = "Reading it…"));
  xhr.addEventListener("loadend", () => (sending.hidden = true));
});
