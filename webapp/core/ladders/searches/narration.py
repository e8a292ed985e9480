"""One sentence for each step of a recording, and the steps at which to pause."""

from collections import Counter
from dataclasses import dataclass

from webapp.core.errors import counted
from webapp.core.ladders.ladders import Ladder
from webapp.core.ladders.searches.algorithms import BFS, BOTH
from webapp.core.ladders.searches.recording import Frame, Recording
from webapp.core.words import Word

MOST_LISTED = 4
# For each search: how it begins, how it takes a word, and where it puts the neighbours.
WORDING = {
    "bfs": (
        "The queue starts with one stack, holding just {start}.",
        "Take the stack at the front of the queue: its top word is {word}.",
        "back of the queue",
    ),
    "both": (
        "One queue starts with {start}, and the other with {end}.",
        "Take {word}, from the front of its queue.",
        "back of its queue",
    ),
    "dfs": (
        "The stack starts with just {start}.",
        "Take {word}, the newest word, from the top of the stack.",
        "top of the stack",
    ),
    "greedy": (
        "Start from {start}, and estimate the steps left by the letters that differ from {end}.",
        "Take {word}, because no estimate is lower than its {priority}.",
        "frontier",
    ),
    "astar": (
        "Start from {start}, and estimate the steps left by the letters that differ from {end}.",
        "Take {word}, because no sum of steps and estimate is lower than its {priority}.",
        "frontier",
    ),
    "own": ("Your search starts from {start}.", "It asks about {word}.", "words it has seen"),
}


@dataclass(frozen=True)
class Narration:
    """A step has a remark of its own, or else fills in one of three patterns."""

    patterns: dict[str, str]
    remarks: dict[int, str]
    stops: list[int]

    def sentence(self, frame: Frame) -> str:
        if frame.step in self.remarks or not frame.current:
            return self.remarks[frame.step]
        kind = "take" if frame.step % 2 else "extend" if frame.added else "dead_end"
        arrival = frame.reached.get(frame.current)
        priority = as_sum(arrival.priority) if arrival else ""
        return self.patterns[kind].format(
            word=frame.current, added=_some(frame.added), priority=priority
        )


def narrate(recording: Recording) -> Narration:
    start, end = recording.moves.ends
    begin, take, place = WORDING[recording.algorithm.key if recording.algorithm else "own"]
    patterns = {
        "take": take,
        "extend": f"The neighbours of {{word}} join the {place}: {{added}}.",
        "dead_end": "{word} has no neighbour to add, so it is a dead end.",
    }
    remarks = {0: begin.format(start=start, end=end), recording.ending_step: _ending(recording)}
    rings, sightings = _new_rings(recording), _sightings(recording)
    if recording.algorithm in (BFS, BOTH):
        remarks |= rings
    remarks |= sightings | _sweep(recording)
    closing = range(recording.ending_step, recording.last_step + 1)
    return Narration(patterns, remarks, sorted({0, *rings, *list(sightings)[:1], *closing}))


def as_sum(priority: tuple[int, ...]) -> str:
    return " + ".join(map(str, priority)) + (f" = {sum(priority)}" if priority[1:] else "")


def _some(words: list[Word]) -> str:
    more = len(words) - MOST_LISTED
    return ", ".join(words[:MOST_LISTED]) + (f" and {more} more" if more > 0 else "")


def _in_short(ladder: Ladder) -> str:
    return " → ".join([*ladder[:3], "…", *ladder[-2:]] if ladder[8:] else ladder)


def _new_rings(recording: Recording) -> dict[int, str]:
    """The steps after which the search goes a ring deeper or, if it dives, twice as deep."""
    ring_of: dict[Word, tuple[int, int]] = {}
    for word, turn, side, _ in recording.arrivals:
        _, depth = ring_of.get(recording.expanded[turn - 1], (0, 0)) if turn else (0, -1)
        if word not in ring_of or recording.algorithm is not BOTH:
            ring_of[word] = side, depth + 1
    sizes, seen, remarks = Counter(ring_of.values()), set(), {}
    goes_by_rings = recording.algorithm and recording.algorithm.is_optimal
    for turns, word in enumerate(recording.taken):
        side, depth = ring = ring_of[word]
        if depth and (stage := (side, depth if goes_by_rings else depth.bit_length())) not in seen:
            seen.add(stage)
            has_end = recording.algorithm is BFS and ring_of.get(recording.moves.ends[1]) == ring
            remarks[2 * turns] = (
                f"{counted(sizes[ring], 'word')} {'is' if sizes[ring] == 1 else 'are'} "
                f"{counted(depth, 'step')} from {recording.moves.ends[side]}. "
                + ("The end word waits for its turn." if has_end else "Now for the next ring.")
            )
    return remarks


def _sightings(recording: Recording) -> dict[int, str]:
    """The steps at which breadth-first search expands a word that is next to the end word."""
    if not (found := recording.shortest):
        return {}
    turns = [pair for pair in enumerate(recording.expanded, 1) if pair[1] in found.layers[-2]]
    (first_turn, first_word), *others = turns
    first = f"{first_word} reaches {found.end}: a first ladder! Finish the ring, to find the rest."
    return {2 * first_turn: first} | {
        2 * turn: f"{word} reaches {found.end} too, in just as few steps." for turn, word in others
    }


def _ending(recording: Recording) -> str:
    algorithm, ladder, moves = recording.algorithm, recording.ladder, recording.moves
    if not algorithm:
        return "Your search asked about no more words."
    if not ladder:
        rules = " under these rules" if moves.rules.in_words() else ""
        return f"No ladder exists{rules}: no word is left to take."
    news = "The two searches have met" if algorithm is BOTH else f"{ladder[-1]} is the end word"
    claim = "a shortest ladder" if algorithm.is_optimal else "perhaps not the shortest"
    return f"{news}! {counted(len(ladder) - 1, 'step')}, {claim}: {_in_short(ladder)}."


def _sweep(recording: Recording) -> dict[int, str]:
    """A remark for each ring on the way back, with the sum for its busiest word."""
    if not (found := recording.shortest):
        return {}
    ways, steps, remarks = recording.ways_to_the_end(), len(found.layers) - 1, {}
    for step, layer in enumerate(reversed(found.layers[:-1]), recording.ending_step + 1):
        word = max(sorted(layer), key=ways.__getitem__)
        terms = [f"{ways[following]:,}" for following in found.onward[word]]
        adding = f"{' + '.join(terms)} = " if 1 < len(terms) <= 8 else ""
        if word == found.start:
            remarks[step] = (
                f"Back at {word}, the counts add up: {adding}"
                f"{counted(ways[word], 'shortest ladder')} of {counted(steps, 'step')}."
            )
        else:
            remarks[step] = (
                f"Sweep back, adding up the counts of the ring outside: {word} has "
                f"{adding}{counted(ways[word], 'way')} to {found.end}."
            )
    return remarks
