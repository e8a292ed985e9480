// Read a search that the server has recorded. `Frame` in core/ladders/searches/recording.py is its twin.
export const NOBODY = -1;
const MOST_LISTED = 4;

export function fromGaps(gaps) {
  const numbers = Int32Array.from(gaps ? gaps.split(" ") : []);
  for (let at = 1; at < numbers.length; at++) numbers[at] += numbers[at - 1];
  return numbers;
}

export function readSearch(search) {
  const { words, turns, ranks, fromEnd, priorities } = search.arrivals;
  const arrivals = { words: fromGaps(words), turns: fromGaps(turns), ranks: fromGaps(ranks), priorities };
  arrivals.sides = new Uint8Array(arrivals.words.length);
  for (const arrival of fromGaps(fromEnd)) arrivals.sides[arrival] = 1;
  const [taken, ladder] = [search.taken, search.ladder].map((gaps) => fromGaps(gaps).map((at) => arrivals.words[at]));
  return { ...search, arrivals, taken, ladder: [...ladder] };
}

export class Frame {
  constructor(search, { words, ringOf, ends }, step) {
    const { arrivals, taken } = search;
    Object.assign(this, { search, words, step: Math.min(step, search.lastStep) });
    this.hasEnded = this.step >= search.endingStep;
    this.turns = Math.min(Math.floor(this.step / 2), search.expandedCount);
    const takenCount = Math.min(Math.ceil(this.step / 2), taken.length);
    this.current = takenCount && !this.hasEnded ? taken[takenCount - 1] : NOBODY;
    this.arrivalOf = new Int32Array(words.length).fill(NOBODY);
    this.parents = new Int32Array(words.length).fill(NOBODY);
    this.added = [];
    const isExpanding = this.current !== NOBODY && this.step % 2 === 0;
    for (let arrival = 0; arrivals.turns[arrival] <= this.turns; arrival++) {
      const word = arrivals.words[arrival];
      const turn = arrivals.turns[arrival];
      this.arrivalOf[word] = arrival;
      if (turn && taken[turn - 1] !== word) this.parents[word] = taken[turn - 1];
      if (isExpanding && turn === this.turns) this.added.push(word);
    }
    this.isTaken = new Uint8Array(words.length);
    for (let turn = 0; turn < takenCount; turn++) this.isTaken[taken[turn]] = 1;
    this.waiting = [[], []];
    for (let word = 0; word < words.length; word++) {
      if (this.hasReached(word) && !this.isTaken[word]) this.waiting[arrivals.sides[this.arrivalOf[word]]].push(word);
    }
    this.ladder = this.hasEnded ? search.ladder : this.wayTo(this.current);
    const ringsSwept = this.step - search.endingStep;
    this.swept = ringsSwept > 0 ? search.sweep.filter(([word]) => ringOf[word] >= ringOf[ends[1]] - ringsSwept) : [];
  }

  hasReached(word) {
    return this.arrivalOf[word] !== NOBODY;
  }

  wayTo(last) {
    const way = [];
    for (let word = last; word !== NOBODY; word = this.parents[word]) way.push(word);
    return way.reverse();
  }

  nextToBeTaken(side, count) {
    const rank = (word) => this.search.arrivals.ranks[this.arrivalOf[word]];
    let next = [];
    for (const word of this.waiting[side]) {
      if (next.length === count && rank(word) > rank(next[count - 1])) continue;
      next = [...next, word].sort((a, b) => rank(a) - rank(b)).slice(0, count);
    }
    return next;
  }

  priority(word) {
    const parts = this.search.arrivals.priorities[this.arrivalOf[word]] ?? [];
    return parts.length > 1 ? `${parts.join(" + ")} = ${parts[0] + parts[1]}` : parts.join("");
  }

  get action() {
    if (this.hasEnded) return this.swept.length ? "sweep" : this.ladder.length ? "found" : "stuck";
    return this.step % 2 ? "take" : this.step ? "extend" : "begin";
  }

  get sentence() {
    const { remarks, patterns } = this.search;
    if (remarks[this.step]) return remarks[this.step];
    const listed = this.added.slice(0, MOST_LISTED).map((word) => this.words[word]).join(", ");
    const more = this.added.length - MOST_LISTED;
    const fields = {
      word: this.words[this.current],
      added: more > 0 ? `${listed} and ${more} more` : listed,
      priority: this.priority(this.current),
    };
    const kind = this.step % 2 ? "take" : this.added.length ? "extend" : "dead_end";
    return patterns[kind].replace(/{(\w+)}/g, (_, name) => fields[name]);
  }
}
