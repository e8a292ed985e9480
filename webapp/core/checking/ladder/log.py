"""Read a ladder program's log: which pairs were asked, how each was answered, what is unclear."""

import re
from collections.abc import Collection, Container, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, pairwise

from webapp.core.checking.ladder.faults import is_step
from webapp.core.checking.ladder.log_lines import PROSE, Line, bad_steps, read_line, words_in
from webapp.core.ladders.changes import change_between
from webapp.core.words import Pair, Word, letter_count, normalize

Ends = frozenset[Word]  # a pair, in either direction
Printed = tuple[int, list[Word]]  # a chain of words, after the number of its line


@dataclass
class Answer:
    """`pair` is None for "no ladder" alone. `strays` are chains that do not join the pair."""

    pair: Pair | None
    line: int
    was_asked: bool = True  # False if the pair is known only from a ladder's own ends
    ladders: list[Printed] = field(default_factory=list)
    strays: list[Printed] = field(default_factory=list)
    says_none: bool = False

    @property
    def is_open(self) -> bool:
        return not (self.ladders or self.says_none)


def is_fair(pair: Pair, dictionary: Container[Word]) -> bool:
    """Whether a program must answer the pair. It may refuse any other, in any words."""
    start, end = pair
    is_alike = start != end and letter_count(start) == letter_count(end)
    return is_alike and start in dictionary and end in dictionary


class LadderLog:
    """`unclear` lines may hold ladders, and `remarks` are the lines that nothing was read from."""

    def __init__(
        self, lines: Sequence[str], dictionary: Container[Word], named: Collection[Ends] = ()
    ) -> None:
        self.answers: list[Answer] = []
        self.unclear: list[int] = []
        self.remarks: list[int] = []
        self.other_words: set[Word] = set()  # those that stand outside any chain
        self._dictionary, self._named = dictionary, named
        self._echoes: dict[Word, int] = {}  # typed words, with their lines, not yet asked
        self._is_headed = False  # whether the last pair was named again since its last ladder
        read = _with_columns_joined(lines)
        ends = {word for _, line in read for word in line.pair or ()}
        for number, line in read:
            line.says_none &= line.lone_word not in ends  # "none" is a word too
            self.other_words |= set(words_in(lines[number - 1])).difference(*line.chains)
            self._read(number, line)
        self._take_echoes()

    def _read(self, number: int, line: Line) -> None:
        if line.pair:
            self._take_echoes(line.pair)
            self._ask(line.pair, number)
        if line.is_unclear:
            self.unclear.append(number)
        for chain in line.chains:
            self._add(number, chain, line)
        if line.chains:
            return
        if line.says_none:
            self._take_echoes()
            if not line.pair and not (self.answers and self.answers[-1].is_open):
                self.answers.append(Answer(None, number))
            self.answers[-1].says_none = True
        elif line.lone_word and line.label:
            if not re.search(r"(file|dictionary|again)[^:?]{0,30}[:?]\W*$", line.label[-80:]):
                self._echoes.setdefault(normalize(line.lone_word), number)
        elif line.refuses:
            self._take_echoes()
        elif not line.pair:
            self.remarks.append(number)

    def _take_echoes(self, ends: Collection[Word] = ()) -> None:
        """Record the typed pair as asked. The answer's `ends` show which words were typed."""
        echoes, self._echoes = self._echoes, {}
        typed = list(pairwise(word for word in echoes if word in ends))
        others = pairwise(word for word in echoes if not (typed and word in ends))
        fair = [two for two in others if is_fair(two, self._dictionary) and set(two) - PROSE]
        self.unclear += [echoes[start] for start, _ in fair[1:]]
        self.answers += [Answer(pair, echoes[pair[0]]) for pair in fair[:1] + typed]

    def _ask(self, pair: Pair, number: int) -> None:
        self._is_headed = True
        if not self.answers or set(self.answers[-1].pair or ()) != set(pair):
            self.answers.append(Answer(pair, number))

    def _add(self, number: int, chain: list[Word], line: Line) -> None:
        """Take in a chain: ladders, or a pair that was typed, or both."""
        typed = list(islice(reversed(self._echoes), 2))
        may_be_typed = line.is_column and line.label and typed and len(chain) > 2
        if may_be_typed and {typed[0], chain[0]} == {chain[1], chain[-1]}:
            self._echoes[chain[0]] = number  # the column begins with the last word typed
            chain, typed = chain[1:], [typed[0], chain[0]]
        elif len(chain) > 3 and set(chain[:2]) == {chain[2], chain[-1]} and not line.pair:
            typed, chain = chain[:2], chain[2:]
            self._echoes |= dict.fromkeys(typed, number)
        asked = self.answers[-1].pair if self.answers and self.answers[-1].was_asked else None
        known = {frozenset(typed), frozenset(asked or ())}
        for words in _parted(chain, known, self._named):
            ends, bad = (words[0], words[-1]), bad_steps(words)
            is_known = frozenset(ends) in known or frozenset(ends) in self._named
            if len(words) == 2 and bad and not (line.is_certain or set(ends) == set(asked or ())):
                self._echoes |= dict.fromkeys(words, number)
            elif len(words) > 1:
                self._take_echoes(ends)
                self._add_ladder(number, words, is_known or self._is_evident(words, line))

    def _is_evident(self, words: list[Word], line: Line) -> bool:
        """Whether a chain for no known pair must be meant as one ladder, bad steps and all."""
        bad = bad_steps(words)
        beside = {words[at + side] for at in bad for side in (-1, 0)}
        is_prose = any(w in PROSE or w not in self._dictionary for w in beside)
        leaps = [at for at in bad if not change_between(words[at - 1], words[at])]
        is_uneven = len(words[0]) != len(words[-1])
        may_be_two = line.is_column and any(is_uneven or 2 < at < len(words) - 2 for at in leaps)
        is_list = len(leaps) > 2 or 2 * len(leaps) >= len(words) > 2
        return not (is_list or may_be_two or (is_prose and not line.is_certain))

    def _add_ladder(self, number: int, words: list[Word], is_evident: bool) -> None:
        ends, last = (words[0], words[-1]), self.answers[-1] if self.answers else Answer(None, 0)
        is_same = set(last.pair or ()) == set(ends) and (last.was_asked or last.pair == ends)
        is_asked_again = self._is_headed and [words] == [each for _, each in last.ladders[:1]]
        self._is_headed = False
        if len(words) == 2 and bad_steps(words):  # "cat -> dog" names a pair, or leaps
            self._ask(ends, number)
            self.answers[-1].strays.append((number, words))
        elif is_same and not is_asked_again:
            last.ladders.append((number, words))
        elif last.is_open and last.pair and is_fair(last.pair, self._dictionary):
            last.strays.append((number, words))
        elif is_evident:
            self.answers.append(Answer(ends, number, is_same, [(number, words)]))
        elif any(word in self._dictionary for word in ends):
            self.unclear.append(number)


def _parted(chain: list[Word], known: set[Ends], named: Collection[Ends]) -> Iterator[list[Word]]:
    """Separate ladders that were printed with nothing between them."""
    first = 0
    for at, (word, following) in enumerate(pairwise(chain)):
        ends = frozenset((chain[first], word))
        is_known = len(ends) == 2 and (ends in known or ends in named)
        starts_again = following == chain[first] != word and (is_known or word == chain[-1])
        if starts_again or (is_known and word != following and not is_step(word, following)):
            yield chain[first : at + 1]
            first = at + 1
    yield chain[first:]


def _with_columns_joined(lines: Sequence[str]) -> list[tuple[int, Line]]:
    """Each line that has words, with lone words one above another made into one chain."""
    read: list[tuple[int, Line]] = []
    above, prompt = "", ""  # the lone word on the line above, or the prompt there
    for number, text in enumerate(lines, 1):
        if not words_in(text) or text.strip() == "v":
            above = above if text.strip() else ""
            continue
        line = read_line(text)
        word, column = line.lone_word, read[-1][1] if above else Line()
        is_bare = not re.search(r"[\w:?]", line.label)
        is_last = column.is_column and words_in(line.label) == ["end"]
        if above and word and _follows(column, above, word) and (is_bare or is_last):
            column.chains = column.chains or [[normalize(above)]]
            column.chains[0].append(normalize(word))
            column.is_column, column.says_none = True, False
        else:
            line.label = prompt if is_bare else line.label
            read.append((number, line))
        above, prompt = word, text if text.rstrip().endswith((":", "?", ">")) else ""
    return read


def _follows(column: Line, above: str, word: str) -> bool:
    """A title or a farewell, such as "Done", is not part of a ladder."""
    is_alike = above.istitle() == word.istitle() and (column.is_column or len(above) == len(word))
    return is_alike or change_between(normalize(above), normalize(word)) is not None
