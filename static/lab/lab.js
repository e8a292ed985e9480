// The lab's page: its buttons, and the way of a job from the server to Python and back.
import { makeEditor } from "editor";
import { ask, ConnectionLost, Python } from "python";
import { setUpReplay } from "replay";
import { keptInBrowser, keptWithSeat } from "storage";

const LOST = "The connection to Wordwalk was lost. Your code is safe. Check the wifi, then try again.";

const byId = (id) => document.getElementById(id);
const setup = JSON.parse(byId("setup").textContent);
const [controls, outcome, status] = ["controls", "outcome", "status"].map(byId);
const kept = setup.seat ? keptWithSeat(setup, { onNewer, onTrouble }) : keptInBrowser(setup.track, { onNewer, onTrouble });
const python = new Python(byId("sandbox"));
let starting;
let isBusy = false;
let passed = kept.passed;

const editor = makeEditor(byId("editor"), {
  code: kept.code ?? setup.stubs,
  nonce: byId("setup").nonce,
  onCheck: () => byId("check").click(),
  onChange: (code) => kept.save(code, passed),
});

function onTrouble(message) {
  Object.assign(byId("saved"), { textContent: message, hidden: !message });
}

function onNewer(code, ticks, message) {
  if (code !== editor.code()) status.textContent = message;
  load(code, ticks);
}

function load(code, ticks) {
  passed = ticks;
  if (code !== editor.code()) editor.replace(code);
  kept.save(code, passed);
  showTicks();
}

async function startPython() {
  const bar = byId("loading").querySelector("progress");
  byId("loading").hidden = false;
  try {
    await python.start(setup.python, (share) => (bar.value = share));
    return true;
  } catch (error) {
    starting = null;
    if (error instanceof ConnectionLost) status.textContent = LOST;
    else document.documentElement.classList.add("lab-failed");
    return false;
  } finally {
    byId("loading").hidden = true;
  }
}

async function perform(action) {
  const query = new URLSearchParams(new FormData(controls));
  Object.entries({ action, track: setup.track, stage: byId("stage").dataset.stage }).forEach((each) => query.set(...each));
  let reply = await ask(`${controls.getAttribute("action")}?${query}`);
  if (reply.ok) {
    const job = await reply.text();
    if (!(await (starting ??= startPython()))) return;
    await python.ready;
    byId("stop").hidden = false;
    const { messages, ending } = await python.run(editor.code(), job, setup.seconds);
    byId("stop").hidden = true;
    reply = await ask(`${controls.dataset.result}?${query}&ending=${ending}`, { method: "POST", body: messages });
  }
  showOutcome(await reply.text());
}

function showOutcome(html) {
  outcome.innerHTML = html;
  status.textContent = "";
  for (const button of outcome.querySelectorAll("[data-line]")) {
    button.nextElementSibling.textContent = editor.lineText(Number(button.dataset.line)).trim();
    button.onclick = () => editor.goTo(Number(button.dataset.line));
  }
  outcome.querySelector("[data-next]")?.addEventListener("click", ({ target }) => byId(target.dataset.next).click());
  outcome.querySelectorAll(".replay").forEach(setUpReplay);
  const checked = outcome.querySelector("[data-passed]")?.dataset.passed ?? "";
  // A stage that was not marked, as after a typing slip, keeps its tick.
  passed = checked.replace(/\?/g, (_, at) => passed[at] ?? "0") + passed.slice(checked.length);
  kept.save(editor.code(), passed);
  showTicks();
  byId("announcer").textContent = [...outcome.querySelectorAll("[data-announce]")].map((part) => part.textContent).join(". ");
  const { top } = outcome.getBoundingClientRect();
  if (top < 0 || top > innerHeight * 0.6) outcome.scrollIntoView();
}

function showTicks() {
  document.querySelectorAll(".stages .passed").forEach((tick, at) => (tick.hidden = passed[at] !== "1"));
}

function replaceCode(code, question, ticks = "") {
  const warning = `${question} Undo will bring yours back until you leave this page.`;
  const isAgreed = editor.code() === setup.stubs || confirm(warning);
  if (isAgreed) load(code, ticks);
  return isAgreed;
}

// Code that was written without a seat may be the last student's, so it is offered and not shown.
function offerEarlierCode() {
  const earlier = keptInBrowser(setup.track);
  const offer = byId("earlier-code");
  offer.hidden = [null, setup.stubs].includes(earlier.code);
  offer.querySelector("button").onclick = async () => {
    if (!replaceCode(earlier.code, "Replace your seat’s code with the code from this browser?", earlier.passed)) return;
    offer.hidden = true;
    if (await kept.send()) earlier.save(null, null);
  };
}

// On a phone the task would push the editor off the first screen.
function foldTask() {
  document.querySelector(".task").open = !matchMedia("(max-width: 40rem)").matches;
}

controls.onsubmit = async (event) => {
  event.preventDefault();
  if (isBusy) return;
  isBusy = true;
  status.textContent = "Working…";
  try {
    await perform(event.submitter.value);
  } catch {
    status.textContent = LOST;
  }
  isBusy = false;
};

// Enter in a field means Run, which is what the fields are for.
controls.onkeydown = (event) => {
  if (event.key !== "Enter" || !event.target.matches("input")) return;
  event.preventDefault();
  byId("run").click();
};

byId("stop").onclick = () => python.stop("button");
byId("undo").onclick = editor.undo;
byId("restart").onclick = () => replaceCode(setup.stubs, "Delete all your code for these three stages, and start again?");
byId("open").onclick = () => byId("file").click();

byId("file").onchange = async ({ target }) => {
  const [file] = target.files;
  const code = await file.slice(0, 4 * setup.longest + 4).text();
  target.value = "";
  if (code.includes("\0")) status.textContent = `${file.name} is not a Python file. Choose one that ends in .py or .txt.`;
  else if (code.length > setup.longest) status.textContent = `${file.name} is over the limit of ${setup.longest.toLocaleString("en")} characters.`;
  else replaceCode(code, `Replace your code with ${file.name}?`);
};

byId("save").onclick = () => {
  const href = URL.createObjectURL(new Blob([editor.code()], { type: setup.file.type }));
  Object.assign(document.createElement("a"), { href, download: setup.file.name }).click();
  status.textContent = `Look for ${setup.file.name} in your downloads. “Open a file” brings it back.`;
};

byId("hand-in")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const body = new URLSearchParams([...new FormData(event.target), ["source", editor.code()]]);
  byId("receipt").textContent = "Sending…";
  try {
    byId("receipt").innerHTML = await (await ask(event.target.action, { method: "POST", body })).text();
  } catch {
    byId("receipt").textContent = LOST;
  }
});

document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id !== "stage") return;
  outcome.replaceChildren();
  showTicks();
  byId(`stage-${target.dataset.stage}`).focus();
});

showTicks();
if (setup.seat) offerEarlierCode();
if (document.documentElement.matches(".has-lab")) {
  foldTask();
  starting = startPython();
}
