"""Read a ladder program's log: which pairs were asked, and the ladders given for each.

A line that may hold an answer in any form but the plain ones is a doubt, and is never guessed at.
"""

import re
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from webapp.core.checking.assignment import Assignment
from webapp.core.checking.findings import Fault, Finding, Level, Verdict, unclear_line, unreadable
from webapp.core.checking.ladder.judge import LadderJudge, is_fair, is_step
from webapp.core.checking.ladder.lines import PROSE, Line, plain, read_lines, words_in
from webapp.core.errors import InputError
from webapp.core.ladders.graph import Graph
from webapp.core.ladders.ladders import Ladder
from webapp.core.words import Pair, Word, letter_count

EXAMPLE = "“cat to dog: cat cot cog dog”, or “cat to dog: no ladder”."
_UNKNOWN_FORM = "It may hold a ladder, in an unknown form"
_CARRIES_ON = "It may carry on the ladder of the line above"
_NOT_A_WORD_PROMPT = re.compile(r"(file|dictionary|again)[^:?]{0,30}[:?]\W*$")


@dataclass
class Answer:
    pair: Pair
    line: int
    is_asked: bool = True  # False if the pair is known only from a ladder's own ends
    ladders: list[Ladder] = field(default_factory=list)
    says_none: bool = False

    @property
    def is_open(self) -> bool:
        return not (self.ladders or self.says_none)

    def is_joined_by(self, ladder: Ladder) -> bool:
        return {ladder[0], ladder[-1]} == set(self.pair)


class LadderLog:
    """`doubts` has the reason for each line that is not understood, by its number."""

    def __init__(self, lines: Sequence[str], graph: Graph) -> None:
        self.answers = [Answer(("", ""), 0, is_asked=False, says_none=True)]
        self.doubts: dict[int, str] = {}
        self._graph, self._typed = graph, ""  # a pair's first word, while it waits for its second
        self._recent, self._links = deque[Word](maxlen=12), set[frozenset[Word]]()
        self._seen, self._above = set[tuple[Word, ...]](), ("", False)
        self.last_remark = 0  # the last line that is neither blank nor an answer
        for number, line in read_lines(lines):
            is_answer = line.words[1:] or (line.says_none and not line.lone_word)
            if (line.label or line.rest) and not is_answer:
                self.last_remark = number
            if why := self._read(number, line):
                self.doubts.setdefault(number, why)

    def _read(self, number: int, line: Line) -> str:
        """Take in a line, and return the doubt that it leaves, if any."""
        last = self.answers[-1]
        is_asked_again = [line.words] == last.ladders[:1]
        if line.pair and (set(line.pair) != set(last.pair) or is_asked_again):
            self._ask(line.pair, number)
            last = self.answers[-1]
        if line.says_none and not (line.lone_word and not last.is_open):  # "none" is a word too
            is_for_last = (last.is_open or (last.says_none and line.pair)) and not self._typed
            last.says_none = True
            return "" if is_for_last else "It says that there is no ladder, but not for which words"
        if line.words and not line.lone_word:
            is_apart = self._typed not in ("", line.words[0], line.words[-1])
            self._typed = ""
            return _UNKNOWN_FORM if is_apart else self._take_list(line.words, number, line)
        if not line.label and any(line.lone_word in {*last.pair} - {*x} for x in last.ladders):
            return _CARRIES_ON
        if line.refuses:
            self._typed = ""
        elif line.lone_word in self._graph and not _NOT_A_WORD_PROMPT.search(line.label[-80:]):
            first, self._typed = self._typed, line.lone_word
            if first and (line.label or len(first) == len(self._typed)):
                self._ask((first, self._typed), number)
        remark = line.label if line.words else f"{line.label} {line.rest}"
        is_noted = not (line.words or line.pair) and self._has_notes(remark.strip(), line)
        return _UNKNOWN_FORM if self._leads_on(words_in(remark)) or is_noted else ""

    def _ask(self, pair: Pair, number: int) -> None:
        self.answers.append(Answer(pair, number))
        self._typed, self._links = "", set()
        self._recent.clear()

    def _leads_on(self, words: list[Word]) -> bool:
        """Whether the remarks so far have words that are steps apart, as a ladder's are."""
        for word in (word for word in words if len(word) > 2):
            near = (each for each in self._recent if len(each) == len(word) and is_step(word, each))
            self._links |= {frozenset((word, each)) for each in near if {word, each} - PROSE}
            self._recent.append(word)
        return len(self._links) > 1

    def _has_notes(self, remark: str, line: Line) -> bool:
        """Whether it is like "cold 0 cord 1", or like "cord (2nd)" below "cold (1st)"."""
        words = words_in(remark)
        known = [word for word in words if word in self._graph and word not in PROSE]
        head = words[0] if known and known[0] == words[0] else ""
        is_set_off = not line.is_sentence and bool(re.match(r"\W*\w+ ?[^\w\s:!.'’]", remark))
        (above, was_set_off), self._above = self._above, (head, is_set_off)
        if head and head != above and len(head) == len(above):
            return (is_set_off and was_set_off) or is_step(above, head)
        is_numbered = words[1:] and known == words and re.fullmatch(r"[^:]*\d\W*", remark)
        is_heading = line.is_sentence and " ".join(words) in remark  # such as "Test case 1"
        return bool(is_numbered) and not is_heading and len(set(map(len, words))) == 1

    def _take_list(self, words: list[Word], number: int, line: Line) -> str:
        last, ends = self.answers[-1], (words[0], words[-1])
        if len(words) == 2 and not is_step(*ends) and not line.pair:
            self._ask(ends, number)
            return ""
        if (words[-1], words[0]) in pairwise(words) and len(words) > 3:
            return "It may be several ladders with nothing between them"
        is_growing = tuple(words[:-1]) in self._seen and len(self._seen) > 2
        self._seen.add(tuple(words))
        if last.is_joined_by(words) and (last.is_asked or last.pair == ends or len(words) == 2):
            is_other = last.says_none or not all(map(last.is_joined_by, last.ladders[:1]))
            last.ladders.append(words)
            return "The log also has another answer for this pair" if is_other else ""
        if not line.pair and (self._is_neighbours(words) or is_growing):
            return "It may list one word's neighbours, or be part of a trace"
        is_answered = any(map(last.is_joined_by, last.ladders[:1]))
        is_done = last.says_none or (is_answered and len(words) == 2)  # that is the next pair
        if last.is_asked and is_fair(last.pair, self._graph) and not is_done:
            is_near = any(a == b or is_step(a, b) for a in last.pair for b in ends)
            is_attempt = last.is_open and is_near and not set(last.pair) <= set(words)
            last.ladders.append(words)
            return "" if is_attempt else f"It may not be the answer for {' to '.join(last.pair)}"
        self.answers.append(Answer(ends, number, False, [words]))
        above = last.ladders[-1] if last.ladders and last.line == number - 1 else [""]
        if is_step(above[-1], words[0]) or (len(above) == 2 and above[-1] == words[0]):
            return _CARRIES_ON
        if not is_fair(ends, self._graph):
            return "It does not join two of this dictionary's words"
        leaps = [(a, b) for a, b in pairwise(words) if a != b and not is_step(a, b)]
        is_mixed = line.is_column or any(PROSE.intersection(two) for two in leaps)
        return _UNKNOWN_FORM if len(leaps) > (0 if is_mixed else 1) else ""

    def _is_neighbours(self, words: Ladder) -> bool:
        first, *others = words
        around = self._graph.neighbors(first) if first in self._graph else ()
        hubs = [first, *(word for word in around if word not in others)]
        return len(others) > 1 and any(all(is_step(hub, word) for word in others) for hub in hubs)


class LadderLogs:
    """Gives a verdict for each pair of a log. If `pairs` are named, only those count."""

    def __init__(self, graph: Graph, assignment: Assignment, pairs: Sequence[Pair] = ()) -> None:
        self._judge, self._assignment = LadderJudge(graph, assignment), assignment
        self._named = {frozenset(pair): pair for pair in pairs if is_fair(pair, graph)}
        if pairs and not self._named:
            raise InputError(
                "None of the pairs can be asked. Each must be two different words of one length, "
                "and both must be in the dictionary.",
                "pairs",
            )

    def __call__(self, lines: list[str], crashes: Sequence[Finding]) -> list[Verdict]:
        log, text = LadderLog(lines, self._judge.graph), "\n".join(lines).rstrip()
        if not (log.doubts or any(is_fair(each.pair, self._judge.graph) for each in log.answers)):
            raise unreadable(text, "ladder of this dictionary's words", EXAMPLE)
        worst: dict[frozenset[Word], Verdict] = {}
        crash_at = {crash.line: crash for crash in crashes}
        for answer, following in pairwise([*log.answers[1:], Answer(("", ""), len(lines) + 1)]):
            if not self._counts(answer):
                continue
            crash = next(filter(None, map(crash_at.get, range(answer.line, following.line))), None)
            verdict = self._judge(answer.pair, answer.ladders, answer.line)
            if answer.is_open and crash:
                verdict = _failed(answer.pair, replace(crash, fault=Fault.CRASH))
            elif answer.is_open:
                log.doubts.setdefault(answer.line, _no_answer(answer.pair))
            worst[frozenset(answer.pair)] = _both(
                worst.get(frozenset(answer.pair), verdict), verdict
            )
        named = (pair for ends, pair in self._named.items() if ends not in worst)
        missing = [pair for pair in named if self._counts(Answer(pair, 0))]
        printed = set(words_in(plain(text)) if missing else ())
        printed -= {word for each in log.answers for ladder in each.ladders for word in ladder}
        for pair in missing:
            # Its answer may be in words that are not known here.
            is_possible = printed.issuperset(pair) or not (self._judge.solve(*pair) or crashes)
            if log.last_remark and is_possible:
                log.doubts.setdefault(log.last_remark, _no_answer(pair))
            worst[frozenset(pair)] = _failed(pair, Finding("This pair is missing."))
        if log.doubts:
            raise unclear_line(lines, min(log.doubts), log.doubts[min(log.doubts)], EXAMPLE)
        return list(worst.values())

    def _counts(self, answer: Answer) -> bool:
        """Whether the assignment asks for this pair."""
        if self._named and frozenset(answer.pair) not in self._named:
            return False
        if not is_fair(answer.pair, self._judge.graph):
            return any(len(set(ladder)) > 1 for ladder in answer.ladders)
        kind = {None: "no-ladder", 1: "one-step"}.get(self._judge.solve(*answer.pair).steps)
        is_other_length = self._assignment.word_length not in (0, letter_count(answer.pair[0]))
        return not (is_other_length or kind in self._assignment.ignore)


def _both(first: Verdict, again: Verdict) -> Verdict:
    """A pair that is answered twice has the faults of both answers."""
    known = {finding.fault for finding in first.findings}
    findings = [*first.findings, *(each for each in again.findings if each.fault not in known)]
    return replace(first, findings=findings, level=Level(min(first.level or 0, again.level or 0)))


def _no_answer(pair: Pair) -> str:
    return f"No answer could be read for {pair[0]} to {pair[1]}"


def _failed(pair: Pair, finding: Finding) -> Verdict:
    name = " to ".join(pair)
    what = f"{name}: {finding.what[0].lower()}{finding.what[1:]}"
    return Verdict([replace(finding, what=what)], name=name, pair=pair, level=Level.FAIL)
