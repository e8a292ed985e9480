// Play and scrub the searches in a <word-ripple>. All their steps came with the page.
import { replaceAddress } from "./address.js";
import { Frame, fromGaps, NOBODY, readSearch } from "./ripple_frame.js";
import { Picture } from "./ripple_picture.js";
import { sendInsteadOf } from "./unsent.js";

const [SLOW_STEP_MS, QUICK_STEP_MS, LONGEST_RING_MS, REST_MS] = [1100, 90, 2600, 1300];
const [STACKS_SHOWN, WORDS_IN_A_STACK] = [4, 4];
const SHARE_FOR_THE_SWEEP = 0.2;
const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");
const thousands = new Intl.NumberFormat("en").format;

function element(name, className, ...children) {
  const made = Object.assign(document.createElement(name), { className });
  made.append(...children);
  return made;
}

// Changing a text in place spares the browser from matching the page's styles again.
function write(box, text) {
  if (box.firstChild) box.firstChild.data = text;
  else box.append(text);
}

function readRipple(data) {
  const words = data.words.split("|");
  const ringOf = data.ringSizes.flatMap((size, ring) => Array(size).fill(ring));
  return { ...data, words, ringOf, across: fromGaps(data.across), down: fromGaps(data.down) };
}

// Where each step is on the slider. The sweep back is only a few steps, so they are spread out.
class Track {
  constructor(searches, lastStep) {
    this.sweepFrom = Math.max(...searches.map(({ endingStep }) => endingStep));
    this.spread = Math.ceil((SHARE_FOR_THE_SWEEP * lastStep) / Math.max(1, lastStep - this.sweepFrom));
  }

  placeOf(step) {
    return Math.min(step, this.sweepFrom) + Math.max(0, step - this.sweepFrom) * this.spread;
  }

  stepAt(place) {
    return Math.min(place, this.sweepFrom) + Math.floor(Math.max(0, place - this.sweepFrom) / this.spread);
  }
}

function playTheNewSearch() {
  const ripple = document.querySelector("word-ripple[data-ripple]");
  if (ripple && !ripple.playing) ripple.play();
}

class WordRipple extends HTMLElement {
  connectedCallback() {
    if (!this.dataset.ripple) return;
    this.ripple = readRipple(JSON.parse(this.dataset.ripple));
    this.slider = this.querySelector("[type=range]");
    this.playButton = this.querySelector("[data-play]");
    this.lastStep = Math.max(...this.ripple.searches.map(({ lastStep }) => lastStep));
    this.track = new Track(this.ripple.searches, this.lastStep);
    this.slider.max = this.track.placeOf(this.lastStep);
    this.step = Number(this.dataset.step);
    this.panes = [...this.querySelectorAll(".pane")].map((box, at) => ({
      box,
      search: readSearch(this.ripple.searches[at]),
      picture: new Picture(box.querySelector("canvas"), this.ripple),
      pointedAt: NOBODY,
    }));
    this.listen();
    this.refit();
    this.resizes = new ResizeObserver(() => this.refit());
    for (const { picture } of this.panes) this.resizes.observe(picture.canvas);
    if ("plays" in this.dataset && !lessMotion.matches) this.play();
  }

  disconnectedCallback() {
    cancelAnimationFrame(this.playing);
    this.resizes?.disconnect();
  }

  listen() {
    this.playButton.onclick = (event) => {
      if (this.playing) this.goTo(this.step);
      else if (sendInsteadOf(event)) document.addEventListener("htmx:afterSettle", playTheNewSearch, { once: true });
      else this.play();
    };
    this.slider.oninput = () => {
      this.pause();
      // An arrow key moves the slider by one place, which must always be one step.
      const moved = this.slider.valueAsNumber - this.track.placeOf(this.step);
      const isKey = Math.abs(moved) === 1 && !this.slider.matches(":active");
      this.show(isKey ? this.step + moved : this.track.stepAt(this.slider.valueAsNumber), { isDragged: true });
    };
    this.slider.onchange = () => this.goTo(this.step);
    for (const link of this.querySelectorAll("[data-go]")) {
      link.onclick = (event) => {
        event.preventDefault();
        if (!sendInsteadOf(event)) this.goTo(this.destinations()[link.id]);
      };
    }
    for (const pane of this.panes) {
      const { canvas } = pane.picture;
      const point = ({ offsetX, offsetY }) => this.pointAt(pane, pane.picture.wordAt(offsetX, offsetY));
      canvas.onpointermove = point;
      canvas.onpointerdown = point;
      canvas.onpointerleave = ({ pointerType }) => pointerType === "mouse" && this.pointAt(pane, NOBODY);
    }
    this.querySelector("[data-find]")?.addEventListener("input", ({ target }) => {
      this.pointAt(this.panes[0], this.ripple.words.indexOf(target.value.trim().toLowerCase().normalize()));
    });
  }

  refit() {
    if (!this.panes) return;
    for (const { picture } of this.panes) picture.measure();
    this.show(this.step);
  }

  destinations() {
    const { step, lastStep, ripple } = this;
    return {
      "ring-back": ripple.stops.filter((stop) => stop < step).pop() ?? 0,
      back: Math.max(step - 1, 0),
      step: Math.min(step + 1, lastStep),
      ring: ripple.stops.find((stop) => stop > step) ?? lastStep,
      finish: lastStep,
    };
  }

  // Play from stop to stop, and rest at each. A small list goes slowly enough to read every step.
  play() {
    if (this.step === this.lastStep) this.show(0);
    this.playButton.textContent = "Pause";
    for (const link of this.querySelectorAll("[data-go]")) link.removeAttribute("aria-disabled");
    let leg;
    const advance = (now) => {
      if (!leg || (this.step === leg.to && now >= leg.start + leg.ms + leg.rest)) leg = this.nextLeg(now);
      const share = leg.ms ? Math.min(1, (now - leg.start) / leg.ms) : 1;
      const step = leg.from + Math.floor(share * (leg.to - leg.from));
      if (step !== this.step) this.show(step, { isHurrying: step < leg.to });
      if (step === this.lastStep) this.goTo(step);
      else this.playing = requestAnimationFrame(advance);
    };
    this.playing = requestAnimationFrame(advance);
  }

  nextLeg(start) {
    const [from, { step, ring }] = [this.step, this.destinations()];
    if (this.ripple.isNamed) return { start, from, to: step, ms: 0, rest: SLOW_STEP_MS };
    const ms = lessMotion.matches ? 0 : Math.min(LONGEST_RING_MS, QUICK_STEP_MS * (ring - from));
    return { start, from, to: ring, ms, rest: ms > REST_MS ? REST_MS : 1.5 * REST_MS };
  }

  pause() {
    cancelAnimationFrame(this.playing);
    this.playing = null;
    this.playButton.textContent = "Play";
  }

  goTo(step) {
    this.pause();
    // A finger never leaves its dot as a mouse does, and the tip would cover the ladders.
    if (step === this.lastStep) for (const pane of this.panes) pane.pointedAt = NOBODY;
    this.show(step);
    this.slider.ariaValueText = `Step ${step} of ${this.lastStep}`;
    if (!this.dataset.address) return;
    this.showLinks();
    const address = this.addressOf(step);
    replaceAddress(address);
    document.getElementById("announcer").textContent = this.panes.map(({ frame }) => frame.sentence).join(" ");
    for (const link of document.querySelectorAll(".take-away a")) {
      const target = new URL(link.href);
      for (const name of ["to", "address"]) if (target.searchParams.has(name)) target.searchParams.set(name, address);
      link.href = target;
    }
  }

  addressOf(step) {
    return `${this.dataset.address}&step=${step}`;
  }

  // In a hurry nobody can read a sentence for each word, so the last one stays up.
  show(step, motion = {}) {
    this.step = step;
    this.slider.value = this.track.placeOf(step);
    for (const pane of this.panes) {
      const frame = new Frame(pane.search, this.ripple, step);
      pane.frame = frame;
      const narration = pane.box.querySelector(".narration");
      if (!motion.isHurrying || frame.hasEnded || !pane.search.sweep.length) write(narration, frame.sentence);
      const [expanded, waiting] = pane.box.querySelectorAll("[data-tally]");
      write(expanded, thousands(frame.turns));
      write(waiting, thousands(frame.waiting[0].length + frame.waiting[1].length));
      this.tell(pane);
    }
    if (this.dataset.address) write(document.querySelector("[data-step-number]"), thousands(step));
    if (this.querySelector(".workings")) this.showWorkings(this.panes[0].frame);
    for (const { picture, frame, pointedAt } of this.panes) picture.draw(frame, pointedAt, motion);
  }

  showLinks() {
    for (const [id, destination] of Object.entries(this.destinations())) {
      const link = this.querySelector(`#${id}`);
      link.href = this.addressOf(destination);
      if (destination === this.step) link.setAttribute("aria-disabled", "true");
      else link.removeAttribute("aria-disabled");
    }
  }

  showWorkings(frame) {
    this.querySelectorAll(".queue").forEach((queue, side) => {
      write(queue.previousElementSibling.lastElementChild, thousands(frame.waiting[side].length));
      queue.replaceChildren(...frame.nextToBeTaken(side, STACKS_SHOWN).map((top) => {
        const way = (queue.matches(".of-stacks") ? frame.wayTo(top) : [top]).map((word) => frame.words[word]);
        const shown = way.length > WORDS_IN_A_STACK ? ["…", ...way.slice(1 - WORDS_IN_A_STACK)] : way;
        const stack = element("ol", "stack", ...shown.map((word) => element("li", "", word)));
        return element("li", frame.added.includes(top) ? "new" : "", stack, element("span", "priority", frame.priority(top)));
      }));
    });
    for (const line of this.querySelectorAll("[data-action]")) {
      if (line.dataset.action === frame.action) line.setAttribute("aria-current", "step");
      else line.removeAttribute("aria-current");
    }
  }

  pointAt(pane, word) {
    if (word === pane.pointedAt) return;
    pane.pointedAt = word;
    pane.picture.draw(pane.frame, word);
    this.tell(pane);
  }

  tell({ box, frame, pointedAt }) {
    const [tip, text] = [box.querySelector(".tip"), pointedAt === NOBODY ? "" : this.about(pointedAt, frame)];
    if (tip.textContent !== text) tip.textContent = text;
  }

  about(word, frame) {
    const { words, ringOf, ends } = this.ripple;
    const [ring, start] = [ringOf[word], words[ends[0]]];
    if (ring === 0) return `${start} is the start.`;
    const place = ring ? `is ${ring} step${ring > 1 ? "s" : ""} from ${start}` : `has no ladder from ${start}`;
    if (!frame.hasReached(word)) return `${words[word]} ${place}. It has not been reached.`;
    const way = frame.wayTo(word).map((each) => words[each]);
    if (way.length > 10) way.splice(3, way.length - 6, "…");
    return `${words[word]} ${place}. Reached by ${way.join(" → ")}.`;
  }
}

customElements.define("word-ripple", WordRipple);

// A canvas holds on to its colours and its typeface, so it is drawn again when they change.
function refitAll() {
  for (const ripple of document.querySelectorAll("word-ripple")) ripple.refit();
}
for (const media of ["(prefers-color-scheme: dark)", "print"]) matchMedia(media).addEventListener("change", refitAll);
document.fonts.ready.then(refitAll);

document.addEventListener("keydown", (event) => {
  const ripple = document.querySelector("word-ripple[data-address]");
  if (!ripple || event.altKey || event.ctrlKey || event.metaKey) return;
  const key = (event.shiftKey ? "Shift+" : "") + event.key;
  // A clicker's keys mean nothing to a one-line field, so they work there too.
  if (event.target.closest(key.startsWith("Page") ? "select, textarea" : "input:not([type=range]), select, textarea")) return;
  const control = ripple.querySelector(key === "Shift+ " ? "[data-play]" : `[aria-keyshortcuts~="${CSS.escape(key)}"]`);
  if (!control) return;
  event.preventDefault();
  control.click();
});
