"""Searches on one ripple, as a page shows them: a still of one step, and the data for all."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import dist

from webapp.core.ladders.searches.narration import Narration, as_sum, narrate
from webapp.core.ladders.searches.recording import Frame, Recording
from webapp.core.ladders.searches.ripple import MOST_DOTS, lay_out_ripple
from webapp.core.words import Word
from webapp.web.masking import masked_text

LAST_STEP = 10**9
MOST_OF_A_LADDER, LABEL_ROOM = 12, 110
BETWEEN_WORDS = " | "


@dataclass(frozen=True)
class Pane:
    recording: Recording
    narration: Narration
    frame: Frame

    @property
    def name(self) -> str:
        return self.recording.algorithm.name if self.recording.algorithm else "Your search"

    @property
    def action(self) -> str:
        """The line of the algorithm that this step carries out."""
        frame = self.frame
        if frame.has_ended:
            return "sweep" if frame.swept else "found" if frame.ladder else "stuck"
        return "take" if frame.step % 2 else "extend" if frame.step else "begin"

    def waiting(self, side: int) -> list[Word]:
        return [word for word in self.frame.waiting if self.frame.reached[word].side == side]

    def priority(self, word: Word) -> str:
        return as_sum(self.frame.reached[word].priority)


class Showing:
    """One search, or several that race, at a step."""

    most_dots = MOST_DOTS

    def __init__(self, recordings: Sequence[Recording], step: int = LAST_STEP) -> None:
        self.moves = recordings[0].moves
        reached = {arrival.word for each in recordings for arrival in each.arrivals}
        lit = {word for each in recordings for word in (*each.ladder, *each.ways_to_the_end())}
        self.ripple = lay_out_ripple(self.moves, reached, lit)
        self.last_step = max(each.last_step for each in recordings)
        self.step = min(step, self.last_step)
        self.panes = [Pane(each, narrate(each), Frame(each, step)) for each in recordings]
        self.is_small = len(recordings) > 2  # such pictures have room to name only the two ends
        self.stops = sorted({stop for pane in self.panes for stop in pane.narration.stops})

    def lit_links(self, pane: Pane) -> list[tuple[Word, Word]]:
        """The ladder in hand or, during the sweep back, the shortest ladders so far."""
        if not (pane.frame.swept and (found := pane.recording.shortest)):
            return list(pairwise(pane.frame.ladder))
        return [(word, near) for word in pane.frame.swept for near in found.onward.get(word, ())]

    def labelled(self, pane: Pane) -> list[Word]:
        """The words that a still names: all of a small list, or those in play that have room."""
        places = self.ripple.places
        if self.ripple.is_named:
            return list(places)
        chosen = list(self.moves.ends)
        if self.is_small:
            return chosen
        for word in pane.frame.swept[::-1] or pane.frame.ladder[: -MOST_OF_A_LADDER - 1 : -1]:
            if word in places and all(dist(places[word], places[w]) > LABEL_ROOM for w in chosen):
                chosen.append(word)
        return chosen

    def lines(self, pairs: Iterable[tuple[Word, Word]]) -> str:
        """An SVG path with a line for each pair of words."""
        places = self.ripple.places
        drawn = ((*places[a], *places[b]) for a, b in pairs if a in places and b in places)
        return "".join("M{} {} {} {}".format(*line) for line in drawn)

    def dots(self, words: Iterable[Word]) -> str:
        """An SVG path with a dot for each word."""
        wanted = set(words)
        points = [(0, 0), *(at for word, at in self.ripple.places.items() if word in wanted)]
        moves = (f"m{x - left} {y - top}h0" for (left, top), (x, y) in pairwise(points))
        return "M0 0" + "".join(moves)

    def data(self) -> dict[str, object]:
        """All that the browser needs to draw any step. A word goes by its number."""
        places = self.ripple.places
        numbers = {word: number for number, word in enumerate(places)}
        return {
            "words": masked_text(BETWEEN_WORDS.join(places)).replace(BETWEEN_WORDS, "|"),
            "across": _gaps(x for x, _ in places.values()),
            "down": _gaps(y for _, y in places.values()),
            "ringSizes": self.ripple.ring_sizes,
            "radii": self.ripple.radii,
            "isNamed": self.ripple.is_named,
            "isSmall": self.is_small,
            "links": [(numbers[a], numbers[b]) for a, b in self.ripple.links],
            "ends": [numbers[end] for end in self.moves.ends],
            "stops": self.stops,
            "searches": [_search_data(pane, numbers) for pane in self.panes],
        }


def _search_data(pane: Pane, numbers: dict[Word, int]) -> dict[str, object]:
    recording, arrivals = pane.recording, pane.recording.arrivals
    onward = recording.shortest.onward if recording.shortest else {}
    # A search takes words in nearly the order that they arrived, so these numbers compress well.
    last_arrival = {each.word: at for at, each in enumerate(arrivals)}
    return {
        "arrivals": {
            "words": _gaps(numbers[each.word] for each in arrivals),
            "turns": _gaps(each.turn for each in arrivals),
            "ranks": _gaps(recording.ranks()),
            "fromEnd": _gaps(at for at, each in enumerate(arrivals) if each.side),
            "priorities": [each.priority for each in arrivals if each.priority],
        },
        "taken": _gaps(last_arrival[word] for word in recording.taken),
        "expandedCount": len(recording.expanded),
        "endingStep": recording.ending_step,
        "lastStep": recording.last_step,
        "ladder": _gaps(last_arrival[word] for word in recording.ladder),
        "sweep": [
            (numbers[word], f"{ways:,}", [numbers[near] for near in onward.get(word, ())])
            for word, ways in recording.ways_to_the_end().items()
        ],
        "patterns": pane.narration.patterns,
        "remarks": {step: masked_text(text) for step, text in pane.narration.remarks.items()},
    }


def _gaps(numbers: Iterable[int]) -> str:
    """Each number less the one before. These are small and alike, so they compress well."""
    return " ".join(str(after - before) for before, after in pairwise([0, *numbers]))
