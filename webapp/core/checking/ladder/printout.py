"""Read what a ladder program printed for one pair.

Only the dictionary's words are read, in the order printed. A ladder is a stretch of them that leads
from one end to the other. So prompts, traces and any layout in any language do no harm.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, groupby

from webapp.core.checking.findings import without_terminal_codes
from webapp.core.checking.ladder.faults import is_step, without_letter_marks
from webapp.core.ladders.ladders import Ladder, Ladders
from webapp.core.words import Pair, Word, normalize

# Scripts from U+0E00 on may have no spaces, so a word ends where they begin.
_LETTER = r"[^\W\d_\u0e00-\U0010ffff]"
_WORD = re.compile(rf"{_LETTER}+(?:'{_LETTER}+)*|[^\W\d_\0-\u0dff]+")


class Printout:
    """`rows` are the dictionary's words on each line, and `said` is every other word and sign.

    The words of `prose` are the program's own, unless a shortest ladder has them.
    """

    def __init__(self, output: str, right: Ladders, prose: Collection[Word] = ()) -> None:
        self.text = normalize(without_letter_marks(without_terminal_codes(output)))
        self.ends = ends = right.start, right.end
        lines = [_WORD.findall(line) for line in self.text.splitlines()]
        self._printed = list(chain(*lines))
        alike = {word for word in self._printed if len(word) == len(right.start)}
        alike -= set(prose).difference(ends, *right.layers)
        self.known = known = set(filter(right.moves.graph.__contains__, alike))
        self.said = {*self._printed, *re.findall(r"[^\w\s]", self.text)} - known
        rows = [row for line in lines if (row := [word for word in line if word in known])]
        self.ends_named = sum(word in ends for word in chain(*rows))
        # A heading's last word must not join a ladder, but a one-step ladder looks the same.
        self.rows = [row for row in rows if right.steps == 1 or sorted(row) != sorted(ends)]
        self.words = list(chain(*self.rows))
        self.inner = [word for word in self.words if word not in ends]

    def is_only(self, ladders: Sequence[Ladder]) -> bool:
        """Whether these ladders stand in one list, with no remark or other word among them."""
        between = set(self.inner)
        places = [at for at, word in enumerate(self._printed) if word in between]
        listed = self._printed[places[0] : places[-1]] if places else []
        inner = [word for word, _ in groupby(self.words) if word not in self.ends]
        return self.known.issuperset(listed) and len(inner) == sum(len(x) - 2 for x in ladders)

    def last_listing(self) -> list[Word]:
        """The last line with a word other than the two ends."""
        return next((row for row in reversed(self.rows) if set(row) - set(self.ends)), [])

    def doubled_end(self, middle: Word) -> Word | None:
        """An end that stands twice in a row, set out just as the ladder's steps are."""
        for end in self.ends:
            beside = re.search(rf"{end}([^\w\n]+){middle}|{middle}([^\w\n]+){end}", self.text)
            if beside and f"{end}{beside[1] or beside[2]}{end}" in self.text:
                return end
        return None

    def attempt(self) -> Ladder:
        """What was printed in place of a ladder, with any words that the program invented."""
        words: Ladder = []
        for word in self._printed:
            if word in self.known or (words and len(word) > 4 and is_step(words[-1], word)):
                words.append(word)
        inner = [at for at, word in enumerate(words) if word not in self.ends]
        return words[max(0, inner[0] - 1) : inner[-1] + 2] if inner else []

    def without_ends(self) -> Iterator[Ladder]:
        """The ladders that there would be if their ends had been printed."""
        for is_end, inner in groupby(self.words, self.ends.__contains__):
            if not is_end:
                between = list(inner)
                for first, last in (self.ends, self.ends[::-1]):
                    yield from ladders_in([first, *between, last], self.ends)


def ladders_in(words: Sequence[Word], ends: Pair, has_trace: bool = False) -> Iterator[Ladder]:
    """Each stretch of single steps from one end to the other, turned to run from the first.

    A trace prints one unfinished ladder after another, so there each end begins a new stretch.

    >>> list(ladders_in("cat dog dog cog cot cat".split(), ("cat", "dog")))
    [['cat', 'cot', 'cog', 'dog']]
    """
    stretch: Ladder = []
    for word, _ in groupby(words):  # "a -> b" and then "b -> c" names b twice
        stretch = [*stretch, word] if stretch and is_step(stretch[-1], word) else []
        if stretch and word in ends and word != stretch[0]:
            yield stretch if stretch[0] == ends[0] else stretch[::-1]
            stretch = []
        if word in ends and (has_trace or not stretch):
            stretch = [word]
