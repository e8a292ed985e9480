// Drag and drop, the progress bar, and times in the reader's own zone.
const toast = document.getElementById("toast");

// A page has one form for files, and a file that is dropped anywhere on the page goes to it.
const uploadForm = () => document.querySelector("[data-upload]");
let sentFiles;

const carriesFiles = (event) => event.dataTransfer?.types.includes("Files");

const highlight = (isOver) => uploadForm()?.classList.toggle("dragged-over", isOver);

document.addEventListener("dragover", (event) => {
  if (!uploadForm() || !carriesFiles(event)) return;
  event.preventDefault();
  highlight(true);
});

document.addEventListener("dragleave", () => highlight(false));

document.addEventListener("drop", async (event) => {
  const form = uploadForm();
  if (!form || !carriesFiles(event)) return;
  event.preventDefault();
  highlight(false);
  const dropped = [...event.dataTransfer.items].filter((item) => item.kind === "file");
  const files = await Promise.all(dropped.map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesIn(entry) : item.getAsFile();
  }));
  const chosen = new DataTransfer();
  for (const file of files.flat()) chosen.items.add(file);
  form.elements.file.files = chosen.files;
  const button = form.querySelector("button");
  if (!mayBeSeveral(form)) return button.click();
  form.querySelector(".several").hidden = false;
  toast.textContent = "Choose whether to join these files, then press Upload.";
  form.querySelector(".several :checked").focus();
});

function mayBeSeveral(form) {
  const { files } = form.elements.file;
  if (!form.querySelector(".several")) return false; // only the library's form has this choice
  return files.length > 1 || /\.zip$/i.test(files[0]?.name ?? "");
}

function showChoices() {
  for (const choice of document.querySelectorAll(".several")) choice.hidden = !mayBeSeveral(choice.form);
}

function showLocalTimes() {
  for (const time of document.querySelectorAll(".shelf time")) {
    time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  }
}

// A browser has no button to take a chosen file back, so pasting does it.
document.addEventListener("input", ({ target }) => {
  const file = target.name === "pasted" && target.form.matches(".upload") && target.form.elements.file;
  if (!file?.files?.length) return;
  file.value = "";
  toast.textContent = "What you paste will be used in place of the file.";
  showChoices();
});

addEventListener("pageshow", ({ persisted }) => {
  if (persisted && document.querySelector("[data-never-stale]")) location.reload();
});

document.addEventListener("change", showChoices);
document.addEventListener("htmx:afterSwap", () => {
  // A refusal brings a new form, which gets the files that the old one had.
  const form = uploadForm();
  if (form && sentFiles && document.getElementById("message")) form.elements.file.files = sentFiles;
  sentFiles = null;
  showChoices();
  showLocalTimes();
});
showChoices();
showLocalTimes();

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
    form.elements.file.value = "";
    toast.textContent = `This upload is over the limit of ${form.dataset.upload} MB. Upload a smaller part of it.`;
  }
});

document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr } }) => {
  const sending = elt.matches("[data-upload]") && elt.querySelector(".sending");
  if (!sending) return;
  const [bar, words] = sending.children;
  const button = elt.querySelector("button");
  sentFiles = elt.elements.file.files;
  button.disabled = true; // a second click would send it all again
  sending.hidden = false;
  bar.value = 0;
  words.textContent = "Sending…";
  xhr.upload.addEventListener("progress", ({ loaded, total }) => {
    bar.value = (100 * loaded) / total;
  });
  xhr.upload.addEventListener("load", () => {
    words.textContent = "Reading it…";
  });
  xhr.addEventListener("loadend", () => {
    sending.hidden = true;
    button.disabled = false;
  });
});
