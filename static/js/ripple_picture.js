// Draw a frame of a search on a canvas, at the places that the server has given.
import { NOBODY } from "./ripple_frame.js";

const SIZE = 1000;
const COLOURS = ["paper", "ink", "tile", "edge", "accent", "unreached", "expanded", "frontier", "far-frontier"];
const MOST_ROUND_DOTS = 1200; // squares are several times quicker to draw
const MOST_LINKED_WAITING = 300;
const [MOST_COPIES, FEWEST_TURNS_APART] = [16, 400];
const MOST_ZOOM = 3.5;
const MOST_LABELS = 200;
const MOST_BOLD_SWEPT = 20; // with more words, bold links would hide the counts
const [LONGEST_BOLD_LADDER, TAIL_OF_A_LONGER] = [40, 6];
const REACH_OF_A_FINGER = 24;

export class Picture {
  constructor(canvas, ripple) {
    Object.assign(this, { canvas, ripple, pen: canvas.getContext("2d") });
    // What has been expanded never changes, so it is kept here, and a later frame only adds to it.
    this.trail = document.createElement("canvas").getContext("2d");
    this.sheet = document.createElement("canvas").getContext("2d");
    canvas.enlarged = () => this.enlarged();
  }

  // Take the canvas's size and colours from the page.
  measure(density = devicePixelRatio) {
    const style = getComputedStyle(this.canvas);
    const { clientWidth: width, clientHeight: height } = this.canvas;
    this.colours = Object.fromEntries(COLOURS.map((name) => [name, style.getPropertyValue(`--${name}`)]));
    Object.assign(this, { width, height, em: Number.parseFloat(style.fontSize), isCloseUp: null });
    for (const pen of [this.pen, this.trail]) {
      Object.assign(pen.canvas, { width: Math.max(1, width * density), height: Math.max(1, height * density) });
      pen.scale(pen.canvas.width / width, pen.canvas.height / height);
    }
    const font = `700 ${style.fontSize} ${style.fontFamily}`;
    Object.assign(this.pen, { font, textAlign: "center", textBaseline: "middle", lineJoin: "round" });
    this.pen.imageSmoothingEnabled = false;
  }

  // Fit the whole ripple to the canvas or, close up, the words of the shortest ladders.
  aim(isCloseUp, sweep) {
    const { width, height, em } = this;
    const { across, down, words, isNamed } = this.ripple;
    const [side, top] = isNamed || isCloseUp ? [2.5 * em, 1.8 * em] : [8, 8];
    const [[left, wide], [upper, tall]] = [across, down].map((places) => (
      isCloseUp ? spanOf(sweep.map(([word]) => places[word])) : [0, SIZE]
    ));
    this.scale = { x: (width - 2 * side) / wide, y: (height - 1.5 * top) / tall };
    this.xs = Float32Array.from(across, (x) => side + (x - left) * this.scale.x);
    this.ys = Float32Array.from(down, (y) => top + (y - upper) * this.scale.y);
    const room = SIZE * Math.sqrt(Math.abs(this.scale.x * this.scale.y) / words.length);
    Object.assign(this, { isCloseUp, radius: Math.max(0.7, Math.min(0.35 * em, 0.16 * room)) });
    this.trailTurns = Number.POSITIVE_INFINITY;
    this.copies = []; // of the trail at even intervals, so that going back has little to draw again
  }

  enlarged() {
    this.measure(3);
    this.draw(this.frame);
    const copy = copyOf(this.canvas);
    this.measure();
    this.draw(this.frame);
    return copy;
  }

  wordAt(x, y) {
    const distances = this.xs.map((across, word) => Math.hypot(across - x, this.ys[word] - y));
    const least = distances.reduce((a, b) => Math.min(a, b));
    return least <= REACH_OF_A_FINGER ? distances.indexOf(least) : NOBODY;
  }

  draw(frame, pointedAt = NOBODY, { isHurrying = false, isDragged = false } = {}) {
    const { pen, colours, ripple } = this;
    this.frame = frame;
    const isCloseUp = frame.swept.length > 0 && !ripple.isNamed && !ripple.isSmall;
    if (isCloseUp !== this.isCloseUp) this.aim(isCloseUp, frame.search.sweep);
    this.extendTrail(frame);
    pen.clearRect(0, 0, this.width, this.height);
    pen.drawImage(this.trail.canvas, 0, 0, this.width, this.height);
    frame.waiting.forEach((words, side) => {
      const colour = side ? colours["far-frontier"] : colours.frontier;
      const linked = words.length <= MOST_LINKED_WAITING ? words : [];
      this.lines(pen, linked.map((word) => [frame.parents[word], word]), colour, ripple.isNamed ? 3 : 0.8, 0.45);
      const isCrowd = words.length > MOST_ROUND_DOTS && this.radius < 1.4;
      if (isCrowd && (isHurrying || isDragged)) this.crowd(words, colour, Math.round(2.5 * this.radius));
      else this.dots(pen, words, colour, 1.4 * this.radius);
    });
    if (frame.swept.length && !ripple.isNamed) this.dim();
    this.drawLadders(frame, frame.wayTo(pointedAt).slice(-LONGEST_BOLD_LADDER), isHurrying);
  }

  // The ladder in hand, the first one found, those swept back and the way to the word pointed at.
  drawLadders(frame, pointed, isHurrying) {
    const { pen, colours, radius, ripple } = this;
    const counts = new Map(frame.swept.map(([word, ways]) => [word, ways]).reverse());
    const swept = frame.swept.flatMap(([word, , onward]) => onward.map((next) => [word, next]));
    const isAboutMore = isHurrying || frame.search.remarks[frame.step];
    const shown = frame.ladder.length > LONGEST_BOLD_LADDER ? frame.ladder.slice(-TAIL_OF_A_LONGER) : frame.ladder;
    const inHand = isAboutMore && !ripple.isNamed ? [] : shown;
    const ladder = counts.size ? [] : frame.hasEnded ? frame.ladder : inHand;
    const bold = ladder.length <= LONGEST_BOLD_LADDER ? ladder : [];
    const isFinishingTheRing = frame.search.sweep.length && frame.hasReached(ripple.ends[1]) && !frame.hasEnded;
    const firstFound = isFinishingTheRing ? frame.wayTo(ripple.ends[1]) : [];
    this.lines(pen, linksOf(ladder), colours.ink, bold.length ? 2.5 : 0.4, bold.length ? 1 : 0.5);
    this.lines(pen, swept, colours.ink, frame.search.sweep.length > MOST_BOLD_SWEPT ? 0.8 : 2.5);
    this.lines(pen, [...linksOf(firstFound), ...linksOf(pointed)], colours.accent, 4);
    const lit = [...pointed.slice(-1), ...counts.keys(), ...firstFound, ...[...bold].reverse()];
    const marked = ripple.isNamed ? lit : [...ripple.ends, ...lit];
    this.dots(pen, marked, colours.ink, Math.max(radius, this.em / (ripple.isSmall ? 6 : 4.5)));
    const named = ripple.isSmall ? ripple.ends : marked.slice(0, MOST_LABELS);
    this.labels(new Set(ripple.isNamed ? ripple.words.keys() : named), counts);
  }

  extendTrail(frame) {
    const { trail, colours, radius, ripple, copies } = this;
    const turnsApart = Math.max(FEWEST_TURNS_APART, Math.ceil(frame.search.expandedCount / MOST_COPIES));
    const latest = Math.min(Math.floor(frame.turns / turnsApart), copies.length - 1);
    if (frame.turns < this.trailTurns || latest * turnsApart > this.trailTurns) {
      trail.clearRect(0, 0, this.width, this.height);
      if (latest < 0) this.drawUnreached();
      else trail.drawImage(copies[latest], 0, 0, this.width, this.height);
      this.trailTurns = Math.max(0, latest) * turnsApart;
    }
    while (this.trailTurns < frame.turns) {
      if (this.trailTurns === copies.length * turnsApart) copies.push(copyOf(trail.canvas));
      const until = Math.min(frame.turns, copies.length * turnsApart);
      const words = [...frame.search.taken.subarray(this.trailTurns, until)];
      const links = words.map((word) => [frame.parents[word], word]);
      this.lines(trail, links, colours.expanded, ripple.isNamed ? 3 : 0.7, ripple.isNamed ? 1 : 0.3);
      this.dots(trail, words, colours.expanded, radius);
      this.trailTurns = until;
    }
  }

  drawUnreached() {
    const { trail, colours, ripple } = this;
    if (ripple.isNamed) this.rings();
    this.lines(trail, ripple.links, colours.edge, 1, 0.6);
    this.dots(trail, [...ripple.words.keys()], colours.unreached, 0.8 * this.radius);
  }

  rings() {
    const { trail, scale } = this;
    Object.assign(trail, { strokeStyle: this.colours.tile, lineWidth: this.em });
    for (const radius of this.ripple.radii) {
      trail.beginPath();
      trail.ellipse(this.xs[0], this.ys[0], Math.max(0, radius * scale.x), Math.max(0, radius * scale.y), 0, 0, 2 * Math.PI);
      trail.stroke();
    }
  }

  dim() {
    Object.assign(this.pen, { globalAlpha: 0.65, fillStyle: this.colours.paper });
    this.pen.fillRect(0, 0, this.width, this.height);
    this.pen.globalAlpha = 1;
  }

  dots(pen, words, colour, radius) {
    const { xs, ys } = this;
    const areRound = radius > 2 || (radius > 1.2 && words.length <= MOST_ROUND_DOTS);
    pen.fillStyle = colour;
    for (const word of words) {
      if (areRound) {
        pen.beginPath();
        pen.arc(xs[word], ys[word], radius, 0, 2 * Math.PI);
        pen.fill();
      } else {
        pen.fillRect(xs[word] - 0.9 * radius, ys[word] - 0.9 * radius, 1.8 * radius, 1.8 * radius);
      }
    }
  }

  // Thousands of small dots are quicker to draw as the pixels of a small picture, which is then enlarged.
  // That snaps them to a grid, so it is only for a picture in motion.
  crowd(words, colour, side) {
    const { pen, sheet, xs, ys } = this;
    const [width, height] = [this.width, this.height].map((length) => Math.ceil(length / side) || 1);
    const image = new ImageData(width, height);
    for (const word of words) {
      const column = Math.floor(xs[word] / side);
      if (column >= 0 && column < width) image.data[4 * (Math.floor(ys[word] / side) * width + column) + 3] = 255;
    }
    Object.assign(sheet.canvas, { width, height });
    sheet.putImageData(image, 0, 0);
    Object.assign(sheet, { globalCompositeOperation: "source-in", fillStyle: colour }).fillRect(0, 0, width, height);
    pen.drawImage(sheet.canvas, 0, 0, width * side, height * side);
  }

  lines(pen, links, strokeStyle, lineWidth, globalAlpha = 1) {
    Object.assign(pen, { strokeStyle, lineWidth, globalAlpha });
    for (const [from, to] of links) {
      if (from === NOBODY) continue;
      pen.beginPath();
      pen.moveTo(this.xs[from], this.ys[from]);
      pen.lineTo(this.xs[to], this.ys[to]);
      pen.stroke();
    }
    pen.globalAlpha = 1;
  }

  // A label takes the first free place round its dot. With none it is left out, unless all are named.
  labels(words, counts) {
    const { pen, em } = this;
    const placed = [];
    const isFree = (a) => placed.every((b) => Math.abs(a.x - b.x) > a.half + b.half || Math.abs(a.y - b.y) > em);
    Object.assign(pen, { strokeStyle: this.colours.paper, fillStyle: this.colours.ink, lineWidth: em / 3.5 });
    for (const word of words) {
      const text = counts.has(word) ? `${this.ripple.words[word]} ${counts.get(word)}` : this.ripple.words[word];
      const half = pen.measureText(text).width / 2 + 2;
      const spots = [[0, -0.9 * em], [0, em], [half + em / 3, 0], [-half - em / 3, 0]].map(([right, down]) => ({
        x: Math.max(half, Math.min(this.width - half, this.xs[word] + right)),
        y: Math.max(em / 2, Math.min(this.height - em / 2, this.ys[word] + down)),
        half,
      }));
      const spot = spots.find(isFree) ?? (this.ripple.isNamed && spots[0]);
      if (!spot) continue;
      placed.push(spot);
      pen.strokeText(text, spot.x, spot.y);
      pen.fillText(text, spot.x, spot.y);
    }
  }
}

function copyOf(canvas) {
  const copy = Object.assign(document.createElement("canvas"), { width: canvas.width, height: canvas.height });
  copy.getContext("2d").drawImage(canvas, 0, 0);
  return copy;
}

// Where some places begin and how far they stretch, widened if they are very close together.
function spanOf(places) {
  const [least, most] = [Math.min(...places), Math.max(...places)];
  const span = Math.max(most - least, SIZE / MOST_ZOOM);
  return [(least + most - span) / 2, span];
}

const linksOf = (ladder) => ladder.slice(1).map((word, at) => [ladder[at], word]);
