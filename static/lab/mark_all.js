// Mark all: run each hand-in in the lab's sandbox, and post what it returned for the server to judge.
const button = document.getElementById("mark-all");
const status = document.getElementById("marking");

async function markAll() {
  const { ask, Python } = await import(button.dataset.python);
  const fetched = async (...request) => {
    const reply = await ask(...request);
    if (!reply.ok) throw new Error(reply.statusText);
    return reply;
  };
  const { pieces, python: parts, seconds } = await (await fetched(button.dataset.list)).json();
  const frame = Object.assign(document.createElement("iframe"), { sandbox: "allow-scripts", hidden: true });
  frame.dataset.src = button.dataset.sandbox;
  const python = new Python(frame);
  for (const [done, { source, job, result }] of pieces.entries()) {
    status.textContent = `Marking ${done + 1} of ${pieces.length}. Keep this page open.`;
    // Python starts afresh for each student, so that nobody's code can change another's mark.
    await python.start(parts, () => {});
    const { messages, ending } = await python.run(source, await (await fetched(job)).text(), seconds);
    // A reply that is too large to judge leaves that student unmarked, and the rest go on.
    await ask(`${result}&ending=${ending}`, { method: "POST", body: messages });
  }
}

button?.addEventListener("click", async () => {
  button.disabled = true;
  try {
    await markAll();
    location.reload();
  } catch {
    status.textContent = "Marking stopped, and the marks so far are kept. Check the connection, and press it again.";
    button.disabled = false;
  }
});
