"""Check ladders: each pair earns a level, and one below the level required is a finding."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import islice

from webapp.core.checking.findings import Cause, Finding, Level, PairResult, Report, unreadable
from webapp.core.checking.ladder_causes import Attempt, Diagnosis, why_incomplete, why_long
from webapp.core.checking.ladder_lines import Pair, is_step
from webapp.core.checking.ladder_log import Answer, read_log
from webapp.core.errors import InputError, counted, quoted
from webapp.core.ladders.graph import Graph
from webapp.core.ladders.ladders import Ladder, Ladders
from webapp.core.ladders.rules import split_words
from webapp.core.ladders.search import find_ladders
from webapp.core.words import Word, letter_count, normalize

EXAMPLE = "cat -> cot -> cog -> dog, or: No ladder from cat to dog."
MOST_SHOWN = 3
_NO_LADDER, _LONG, _INCOMPLETE = "no ladder", "too long", "incomplete"


@dataclass(frozen=True)
class _Verdict:
    """`finding` says what keeps the answer from the next level."""

    pair: Pair
    level: Level
    finding: Finding | None = None
    attempt: Attempt | None = None
    fault: str = ""


def read_pairs(typed: str) -> list[Pair]:
    """A teacher's pairs: two words a line, with a space, a comma or an arrow between them."""
    pairs = []
    for number, line in enumerate(typed.splitlines(), 1):
        words = split_words(line.replace('"', " ").translate(dict.fromkeys(map(ord, "=>→"), " ")))
        words = [word for word in (normalize(word).strip("-:") for word in words) if word]
        words = words[::2] if len(words) == 3 and words[1] == "to" else words
        if not words or line.startswith("#") or words in (["from", "to"], ["start", "end"]):
            continue
        if len(words) != 2:
            raise InputError(
                f"Line {number} of the pairs reads {quoted(line)}. Give two words a line, "
                "as in: cat dog",
                "pairs",
            )
        pairs.append((words[0], words[1]))
    return pairs


class LadderChecker:
    """Remembers its searches, so that a class's pairs are each solved once."""

    def __init__(self, graph: Graph, required: Level, pairs: Sequence[Pair] = ()) -> None:
        self._graph = graph
        self._required = required
        self._pairs = list({frozenset(pair): pair for pair in pairs}.values())
        self._solve = lru_cache(maxsize=1000)(partial(find_ladders, graph))
        self._diagnosis = Diagnosis(graph)

    def __call__(self, output: str, *, named_only: bool = False) -> Report:
        answers = read_log(output, self._graph)
        if named_only:
            named = {word for pair in self._pairs for word in pair}
            answers = [each for each in answers if not each.pair or named & set(each.pair)]
        if not any(each.ladders or each.says_none or each.leap for each in answers):
            raise unreadable(output, "ladder", EXAMPLE)
        if self._pairs:
            answers = self._match_to_pairs(answers)
        verdicts = [verdict for answer in answers if (verdict := self._judge(answer))]
        if not verdicts:
            raise unreadable(output, "answer for two words of this dictionary", EXAMPLE)
        return replace(self._report(verdicts), notes=self._notes(answers))

    def check_only_pair(self, output: str) -> Report:
        """Judge a run that was asked one pair. Where there is no ladder, any words will do."""
        (answer,) = read_log(output, self._graph, only=self._pairs[0])
        if not self._solve(*self._pairs[0]):
            answer.says_none = True
        if not (answer.ladders or answer.says_none or answer.leap):
            raise unreadable(output, "ladder", EXAMPLE)
        return self._report([verdict] if (verdict := self._judge(answer)) else [])

    def _is_fair(self, pair: Pair) -> bool:
        """Any other pair may rightly be refused, in any words."""
        start, end = pair
        known = start in self._graph and end in self._graph
        return known and start != end and letter_count(start) == letter_count(end)

    def _match_to_pairs(self, answers: list[Answer]) -> list[Answer]:
        """Give each of the teacher's pairs its answer, or an empty one."""
        open_pairs = {frozenset(pair): pair for pair in self._pairs if self._is_fair(pair)}
        answers = [part for answer in answers for part in _parted(answer, open_pairs)]
        for answer in answers:
            key = frozenset(answer.pair or ())
            if key in open_pairs and not answer.ladders and not self._solve(*open_pairs[key]):
                answer.says_none = True  # in words that were not understood
            if answer.ladders or answer.says_none or answer.leap:
                open_pairs.pop(key, None)
        waiting = sorted(open_pairs.values(), key=lambda pair: bool(self._solve(*pair)))
        for answer in answers:
            if answer.pair is None and waiting:
                answer.pair = waiting.pop(0)
        return answers + [Answer(pair, 0) for pair in waiting]

    def _judge(self, answer: Answer) -> _Verdict | None:
        if answer.pair is None or (answer.pair[0] == answer.pair[1] and _is_trivial(answer)):
            return None
        pair = start, end = answer.pair
        right = self._solve(*pair) if self._is_fair(pair) else None
        printed = answer.ladders
        if not printed and answer.leap and right and not answer.says_none:
            printed = [answer.leap]
        for line, ladder in printed:
            if finding := self._broken(ladder, pair):
                better = [right.ladder(0)] if right else []
                return _Verdict(pair, Level.FAIL, replace(finding, line=line, better=better))
        if right is None or (answer.line and not printed and not answer.says_none):
            return None
        if not answer.line:
            return _Verdict(pair, Level.FAIL, Finding(f"{start} to {end}: this pair is missing."))
        given = [ladder if ladder[0] == start else ladder[::-1] for _, ladder in printed]
        level, fault, finding = _grade(right, given)
        if finding:
            line = printed[0][0] if printed else answer.line
            finding = replace(finding, what=f"{start} to {end}: {finding.what}", line=line)
        return _Verdict(pair, level, finding, Attempt(right, given), fault)

    def _broken(self, ladder: Ladder, pair: Pair) -> Finding | None:
        """The first thing that keeps these words from being a ladder for the pair."""

        def broken(what: str, at: int | None, cause: Cause | None = None) -> Finding:
            return Finding(f"{pair[0]} to {pair[1]}: {what}", cause, ladder=ladder, broken_at=at)

        for at, word in enumerate(ladder):
            before = ladder[at - 1]
            if at and word == before:
                return broken(f"{quoted(word)} stands twice in a row.", at)
            if at and not is_step(before, word):
                same_length = letter_count(before) == letter_count(word)
                fault = "more than one letter" if same_length else "the length"
                return broken(
                    f"the step from {quoted(before)} to {quoted(word)} changes {fault}.", at
                )
            if word not in self._graph:
                return broken(f"{quoted(word)} is not in the dictionary.", at)
        if absent := [word for word in pair if word not in (ladder[0], ladder[-1])]:
            is_near = all(is_step(w, ladder[0]) or is_step(w, ladder[-1]) for w in absent)
            return broken(
                f"the ladder runs from {quoted(ladder[0])} to {quoted(ladder[-1])}, so "
                f"{quoted(absent[0])} is not one of its ends.",
                None,
                Cause.END_LEFT_OFF if is_near and absent[0] not in ladder else None,
            )
        return None

    def _report(self, verdicts: list[_Verdict]) -> Report:
        attempts = [each.attempt for each in verdicts if each.attempt]
        short = [each for each in verdicts if each.level < self._required]
        lost_steps = self._diagnosis.lost_steps(attempts) if short else None
        findings = []
        for verdict in short:
            assert verdict.finding
            cause = verdict.finding.cause
            if verdict.fault == _NO_LADDER:
                cause = lost_steps
            elif verdict.fault == _LONG and verdict.attempt:
                cause = lost_steps or why_long(verdict.attempt)
            elif verdict.fault == _INCOMPLETE:
                cause = lost_steps or why_incomplete(attempts)
            findings.append(replace(verdict.finding, cause=cause))
        findings.sort(key=lambda finding: (not finding.cause, len(finding.ladder)))
        reached = len(verdicts) - len(short)
        return Report(
            f"{reached:,} of {counted(len(verdicts), 'pair')} at level {self._required} or above.",
            findings,
            sum(min(1, each.level / self._required) for each in verdicts) / len(verdicts),
            level=min(each.level for each in verdicts),
            pairs=[PairResult(*each.pair, each.level) for each in verdicts],
        )

    def _notes(self, answers: list[Answer]) -> list[str]:
        notes = [
            f"{start} to {end} was not judged: a program may refuse words that are unknown, "
            "equal or of different lengths."
            for start, end in self._pairs
            if not self._is_fair((start, end))
        ]
        answered = {frozenset(a.pair or ()) for a in answers if self._judge(a)}
        for answer in answers:
            if answer.pair is None:
                notes.append(
                    f"Line {answer.line} seems to say that there is no ladder, but not for "
                    "which words. Name the pairs to have it checked."
                )
            elif self._is_fair(answer.pair) and frozenset(answer.pair) not in answered:
                notes.append(
                    f"No answer could be read for {' to '.join(answer.pair)}, near line "
                    f"{answer.line}. Print it like this: {EXAMPLE}"
                )
        return notes[:20]


def _parted(answer: Answer, named: Collection[frozenset[Word]]) -> list[Answer]:
    """Ladders of several pairs, a word a line with no gaps, can be told apart only by the pairs."""
    if answer.was_asked or len(answer.ladders) > 1 or frozenset(answer.pair or ()) in named:
        return [answer]
    parts, words = [], []
    for word in answer.ladders[0][1]:
        words.append(word)
        if frozenset((words[0], word)) in named:
            parts.append(Answer((words[0], word), answer.line, [(answer.line, words)]))
            words = []
    return [answer] if words else parts


def _is_trivial(answer: Answer) -> bool:
    return all(len(set(ladder)) == 1 for _, ladder in answer.ladders)


def _grade(right: Ladders, given: list[Ladder]) -> tuple[Level, str, Finding | None]:
    """The level of some valid ladders, and what keeps them from the next."""
    if right.steps is None:
        return Level.EXCELLENT, "", None
    shortest = [right.ladder(0)]
    if not given:
        what = f"no ladder is given, but there is one of {counted(right.steps, 'step')}."
        return Level.FAIL, _NO_LADDER, Finding(what, better=shortest)
    longer = [ladder for ladder in given if len(ladder) - 1 > right.steps]
    if longer:
        what = f"a ladder has {len(longer[0]) - 1:,} steps, and the shortest has {right.steps}."
        level = Level.PASS if longer[0] is given[0] else Level.GOOD
        fault = _LONG if len(longer) == len(given) else ""
        return level, fault, Finding(what, ladder=longer[0], better=shortest)
    times = Counter(map(tuple, given))
    if len(times) < right.count:
        missed = list(islice((each for each in right if tuple(each) not in times), MOST_SHOWN))
        what = f"{right.count - len(times):,} of the {right.count:,} shortest ladders missing."
        return Level.GOOD, _INCOMPLETE, Finding(what, better=missed)
    # A ladder of one step looks just like its pair echoed.
    if len(times) < len(given) and right.steps > 1:
        ladder, count = times.most_common(1)[0]
        return Level.GOOD, "", Finding(f"a ladder is printed {count:,} times.", ladder=ladder)
    return Level.EXCELLENT, "", None
