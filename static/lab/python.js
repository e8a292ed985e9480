// Start Python in the sandboxed frame, give it jobs, and stop it.
export class ConnectionLost extends Error {}

export async function ask(address, options) {
  const reply = await fetch(address, options).catch(() => null);
  if (!reply || reply.status >= 500) throw new ConnectionLost();
  return reply;
}

async function download(files, onProgress) {
  const total = Object.values(files).reduce((sum, [, size]) => sum + size, 0);
  let received = 0;
  const counted = () => new TransformStream({
    transform(chunk, onward) {
      onProgress((received += chunk.length) / total);
      onward.enqueue(chunk);
    },
  });
  const fetched = Object.entries(files).map(async ([name, [address]]) => {
    const body = (await ask(address)).body.pipeThrough(counted());
    return [name, await new Response(body).arrayBuffer().catch(() => Promise.reject(new ConnectionLost()))];
  });
  return Object.fromEntries(await Promise.all(fetched));
}

export class Python {
  #frame;
  #parts;
  ready; // settles when the newest worker has started
  #turn = 0; // counts the workers, so that a stopped one's last messages are passed over
  #listener;
  #isRunning = false;

  constructor(frame) {
    this.#frame = frame;
    addEventListener("message", ({ source, data }) => {
      if (source === frame.contentWindow && data.turn === this.#turn) this.#listener?.(data);
    });
  }

  async start({ files, worker, harness }, onProgress) {
    const script = await (await ask(worker)).text();
    this.#parts = { worker: script, files: await download(files, onProgress), harness };
    await new Promise((loaded) => {
      this.#frame.onload = loaded;
      // A frame that is given its address while in the page would add a step to Back.
      this.#frame.remove();
      this.#frame.src = this.#frame.dataset.src;
      document.body.append(this.#frame);
    });
    this.#newWorker();
    if ((await this.ready).ending !== "done") throw new Error("Python could not start.");
  }

  // Once it is ready, gives the harness's messages, and how the job ended: done, time, button or crash.
  // Each trial has the seconds to itself, so a slow computer takes longer and still finishes.
  async run(source, job, seconds) {
    let timer;
    const startClock = () => {
      clearTimeout(timer);
      timer = setTimeout(() => this.stop("time"), 1000 * seconds);
    };
    startClock();
    this.#isRunning = true;
    const result = await this.#send({ source, job }, (message) => message.startsWith('{"values"') && startClock());
    this.#isRunning = false;
    clearTimeout(timer);
    if (result.ending !== "done") this.#newWorker();
    return result;
  }

  stop(ending) {
    if (this.#isRunning) this.#listener({ ending });
  }

  // The frame ends the old worker, which is the only way to stop a loop from outside.
  #newWorker() {
    this.ready = this.#send({ ...this.#parts, turn: ++this.#turn });
  }

  #send(order, onMessage) {
    const messages = [];
    this.#frame.contentWindow.postMessage(order, "*");
    return new Promise((resolve) => {
      this.#listener = ({ message, done, ending }) => {
        if (!message) return resolve({ messages: messages.join("\n"), ending: done ? "done" : (ending ?? "crash") });
        messages.push(message);
        if (this.#isRunning) onMessage?.(message);
      };
    });
  }
}
