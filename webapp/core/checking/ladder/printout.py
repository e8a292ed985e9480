"""Read what a ladder program printed for a case, by what it printed for the first cases.

Only the dictionary's words are read, in the order printed. A ladder is a stretch of them that leads
from one end to the other. So prompts, traces and any layout in any language do no harm.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby, pairwise

from webapp.core.checking.assignment import Assignment
from webapp.core.checking.cases.case import Case
from webapp.core.checking.cases.dictionaries import NO_LADDER, PLAIN, graph_of
from webapp.core.checking.findings import Finding, Level, NotMarked, Verdict
from webapp.core.checking.ladder.judge import LadderJudge, is_fair, is_step
from webapp.core.checking.ladder.lines import plain, read_line, words_in
from webapp.core.ladders.ladders import Ladder, Ladders
from webapp.core.words import Pair, Word, normalize

_TOKEN = re.compile(r"\w+|[(\[{]\s*[)\]}]|\S")  # an empty list is one token
_TIME = re.compile(r"\b\d++(\.\d+(e-\d+)?|(?= ?([mnµμ]?s\b|sec|milli|micro|nano)))")


class Printout:
    """`rows` are the dictionary's words on each line, and `said` is every other word and sign.

    The words of `prose` are the program's own, unless a shortest ladder has them.
    """

    def __init__(self, output: str, right: Ladders, prose: Collection[Word] = ()) -> None:
        self.text = plain(output)
        self.ends = ends = right.start, right.end
        lines = [words_in(line) for line in self.text.splitlines()]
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

    def says_more_than(self, other: "Printout") -> bool:
        """Whether it is more than the other with one stretch left out."""
        own, others = self._wording, other._wording
        cut = next((at for at, each in enumerate(own) if [each] != others[at : at + 1]), len(own))
        left_out = len(others) - len(own)
        return left_out < 0 or own[cut:] != others[cut + left_out :]

    @property
    def _wording(self) -> list[str]:
        """Its words and signs, without any timings, and with the dictionary's words blanked."""
        tokens = _TOKEN.findall(_TIME.sub("", self.text))
        return ["" if each in self.known else each for each in tokens]

    def after_heading(self) -> list[Ladder]:
        """The lists that follow the pair on its own line, as the task sheet asks."""
        lines = (read_line(text) for text in self.text.splitlines() if self.ends[1] in text)
        listed = (line.words for line in lines if line.pair == self.ends)
        return [words for words in listed if words and self.known.issuperset(words)]

    def is_only(self, ladders: Sequence[Ladder]) -> bool:
        """Whether these ladders stand in one list, with no remark or other word among them."""
        between = set(self.inner)
        places = [at for at, word in enumerate(self._printed) if word in between]
        listed = self._printed[places[0] : places[-1]] if places else []
        inner = [word for word, _ in groupby(self.words) if word not in self.ends]
        return self.known.issuperset(listed) and len(inner) == sum(len(x) - 2 for x in ladders)

    def doubled_end(self, middle: Word) -> Word | None:
        """An end that stands twice in a row, set out just as the ladder's steps are."""
        for end in self.ends:
            beside = re.search(rf"{end}([^\w\n]+){middle}|{middle}([^\w\n]+){end}", self.text)
            if beside and f"{end}{beside[1] or beside[2]}{end}" in self.text:
                return end
        return None

    def attempts(self) -> list[Ladder]:
        """Each run of other words with the ends beside it, and any that the program invented."""
        words: Ladder = []
        for word in self._printed:
            if word in self.known or (words and len(word) > 4 and is_step(words[-1], word)):
                words.append(word)
        bounds = [-1, *(at for at, word in enumerate(words) if word in self.ends), len(words)]
        gaps = pairwise(bounds)
        return [words[max(0, first) : last + 1] for first, last in gaps if last - first > 1]

    def without_ends(self) -> Iterator[Ladder]:
        """Each run of words that would be a ladder if its ends had been printed."""
        runs = (groupby(words, self.ends.__contains__) for words in (self.words, *self.rows))
        for between in (list(run) for is_end, run in chain(*runs) if not is_end):
            for first, last in (self.ends, self.ends[::-1]):
                yield from (each[1:-1] for each in ladders_in([first, *between, last], self.ends))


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


class LadderPrintouts:
    """It learns how the program shows a ladder, and how it says "none", in whatever language."""

    def __init__(self, assignment: Assignment) -> None:
        self._assignment, self._needs_ends = assignment, "ends" not in assignment.ignore
        self._prose: set[Word] = set()
        self._plain: Printout | None = None  # for a ladder with one word between its ends
        self._none: Printout | None = None
        self._leaves_ends_off = False

    def __call__(self, case: Case, output: str, has_complained: bool = False) -> Verdict:
        """A program that `has_complained` has used its error stream or its exit status."""
        judge, verdicts = LadderJudge(graph_of(case.content), self._assignment), []
        for start, end in case.pairs:
            pair = normalize(start), normalize(end)
            if is_fair(pair, judge.graph):
                verdicts.append(judge(pair, self._read(case, judge.solve(*pair), output)))
            else:  # any words will do to refuse it, but a ladder will not
                words = [w for w in words_in(plain(output)) if w in judge.graph or w in pair]
                verdicts.append(replace(judge(pair, list(ladders_in(words, pair))), level=None))
        verdict = next((each for each in verdicts if each.findings), verdicts[0])
        # A driver's silence is not the student's.
        may_be_silent = verdict.findings or has_complained or self._assignment.files
        if case.name == NO_LADDER.name and not may_be_silent and self._is_silent:
            what = f"{verdict.name}: it printed nothing to say that there is no ladder."
            return replace(verdict, findings=[Finding(what)])
        return verdict

    @property
    def _is_silent(self) -> bool:
        return bool(self._none and self._plain and not self._none.says_more_than(self._plain))

    @property
    def _traces(self) -> bool:
        return self._plain is None or len(self._plain.inner) > 1

    def _read(self, case: Case, right: Ladders, output: str) -> list[Ladder]:
        printout = Printout(output, right, self._prose if case.is_general else ())
        self._prose |= set() if case.is_general else printout.said
        if case.name == PLAIN.name:
            self._plain = printout
        if not right:
            given = self._for_no_ladder(printout)
            self._none = printout if case.name == NO_LADDER.name and not given else self._none
            return given
        ladders = list(ladders_in(printout.words, printout.ends, self._traces))
        if right.steps == 1:
            return self._for_one_step(ladders, printout)
        if not (ladders or self._needs_ends):
            ladders = list(printout.without_ends())
        if not ladders:
            return self._in_place_of_ladders(right, printout, case)
        if len(case.pairs) == 1 and not (self._traces or case.is_large):
            whole = [
                each for each in printout.attempts() if {each[0], each[-1]} == {*printout.ends}
            ]
            if broken := [each for each in whole if not any(ladders_in(each, printout.ends))]:
                return broken
        return self._among(ladders, printout, case)

    def _among(self, ladders: list[Ladder], printout: Printout, case: Case) -> list[Ladder]:
        """Those of the ladders that are the answer, and not part of a trace."""
        last = next((row for row in reversed(printout.rows) if set(row) - set(printout.ends)), [])
        if printout is self._plain and not self._traces and self._needs_ends:
            if end := printout.doubled_end(printout.inner[0]):
                return [sorted([*ladders[0], end], key=ladders[0].index)]
            if len(last) == 2:
                raise _doubt("It printed one end apart from the rest of its ladder")
        # At the highest level, a longer ladder or a repeat is a fault, unless it is in a trace.
        is_each_wanted = self._assignment.level is Level.EXCELLENT
        if is_each_wanted and (printout.is_only(ladders) or printout.after_heading() == ladders):
            return ladders
        if not case.is_large:
            if self._says_none(printout):
                raise _doubt("It printed a ladder, and also its message for no ladder")
            is_shuffled = sorted(last) == sorted(ladders[-1]) and set(printout.ends) <= set(last)
            is_shuffled &= not any(ladders_in(last, printout.ends))
            if is_shuffled and len(case.content.split()) > len(last) + 3:
                raise _doubt("After a ladder, it printed the same words in another order")
        fewest = min(map(len, ladders))
        return [list(each) for each in dict.fromkeys(map(tuple, ladders)) if len(each) == fewest]

    def _in_place_of_ladders(self, right: Ladders, printout: Printout, case: Case) -> list[Ladder]:
        """There is a ladder, and none could be followed from end to end."""
        attempts = printout.attempts()
        if self._says_none(printout) or not attempts:
            return []
        if inner := list(printout.without_ends()):
            self._leaves_ends_off |= len(printout.words) < len(inner[0]) + 2
            if self._leaves_ends_off:
                return list(map(list, dict.fromkeys(map(tuple, inner))))
        first = attempts[0]
        is_one_list = len(set(first)) == len(first) < len(right.moves.graph) and not case.is_large
        is_one_list &= len(attempts) == 1 or not self._traces
        if inner or (not is_one_list and all(printout.known & set(x) for x in right.layers)):
            if listed := printout.after_heading():
                return listed
            raise _doubt("It printed a ladder's words, but not one after another")
        return [first] if set(printout.ends) <= set(first) else []

    def _for_no_ladder(self, printout: Printout) -> list[Ladder]:
        """There is no ladder. Any words will do for that, unless they are those for a ladder."""
        usual, attempts = self._plain, printout.attempts()
        if usual is None or not printout.said.difference(*attempts) <= usual.said:
            return []
        if attempts and not self._traces:
            return attempts[:1]
        if self._traces:
            is_alike = printout.said == usual.said and bool(attempts)
        else:
            is_alike = self._needs_ends and printout.ends_named >= usual.ends_named > 1
        if is_alike and any(ladders_in(usual.words, usual.ends, self._traces)):
            if listed := printout.after_heading():
                return listed
            raise _doubt("It answered a pair with no ladder just as it answers one that has one")
        return []

    def _for_one_step(self, ladders: list[Ladder], printout: Printout) -> list[Ladder]:
        """The pair echoed looks like its ladder, so what is said beside it decides."""
        usual = self._plain or printout
        new_words = printout.said - usual.said - (self._none.said if self._none else set())
        is_denied = self._says_none(printout)
        if not is_denied:
            # The two ends side by side may be an echo, so a longer ladder is taken as the answer.
            if (longer := [ladder for ladder in ladders if len(ladder) > 2]) and not self._traces:
                return longer
            is_as_usual = self._traces or printout.ends_named >= usual.ends_named
            if not self._needs_ends or (is_as_usual and (ladders or self._leaves_ends_off)):
                return [list(printout.ends)]
        is_only_echo = not ladders or (self._none and printout.ends_named <= self._none.ends_named)
        if new_words or not (is_denied or is_only_echo):
            raise _doubt("It answered two neighbours in a way of its own")
        return []

    def _says_none(self, printout: Printout) -> bool:
        """Whether it printed the words that it uses only when a pair has no ladder."""
        telling = self._none.said - self._plain.said if self._none and self._plain else set()
        return bool(telling) and telling <= printout.said


def gives_up(case: Case, output: str) -> bool:
    """Whether it says that there is no ladder, or gives one end alone in place of a ladder.

    Both ends may be an echo of the input, and a number may be an answer in a form of its own.
    """
    lines = list(map(read_line, output[-10_000:].splitlines()))
    alone = {line.lone_word for line in lines}.intersection(case.pairs[0])
    has_number = re.search(r"\d(?! ?(\(.{0,40}\))?[:?])", output[-200:])  # "Word 1:" is a prompt
    is_cut_short = len(alone) == 1 and not has_number
    return is_cut_short or any(line.says_none for line in lines)


def _doubt(fact: str) -> NotMarked:
    return NotMarked(f"{fact}. Print each ladder whole, on one line.", "Mark that by hand.")
