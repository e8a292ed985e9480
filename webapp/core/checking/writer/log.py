"""Read the passages in a random writer's log: between marks, or else plainly by themselves."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, groupby, pairwise

from webapp.core.checking.assignment import Assignment
from webapp.core.checking.findings import (
    Cause,
    Finding,
    NoOutput,
    Verdict,
    unclear_line,
    unreadable,
)
from webapp.core.checking.writer.judge import Passage, PassageJudge
from webapp.core.errors import counted
from webapp.core.ngrams.index import Index
from webapp.core.ngrams.tokens import Token, bare_word, split

EXAMPLE = "... the words of the passage ..."
LONGEST_QUOTATION = 2_000  # characters
LONGEST_REMARK = 25  # words
SHORTEST_PASSAGE = 7  # words, unless fewer are asked for
_OPENING = re.compile(r"(?:^|[?:>]) *+\d*+ *+(?:\.\.\.|…)(?!\.)\s*")
_CLOSING = re.compile(r"\s*(?:\.\.\.|…)\s*$")
_ECHOED_LENGTH = re.compile(r"(?i)\bwords\b[^?:]{0,40}[?:]\s*+(\d{1,9})\s*$")
_ASKS = re.compile(r"(?i)\?|how many|enter|quit|want|to (generate|write)")


def between_marks(lines: list[str]) -> Iterator[Passage]:
    """Passages that open with "...", and close with it on the same line or a later one."""
    at, asked = 0, None
    while at < len(lines):
        line = lines[at]
        at += 1
        if opening := _OPENING.search(line):
            first, body = at, [line[opening.end() :]]
            while not _CLOSING.search(body[-1][-20:]) and at < len(lines):
                if _OPENING.search(lines[at].rstrip(". …")):
                    break
                body.append(lines[at])
                at += 1
            text = " ".join(body).rstrip()
            if text.endswith(("...", "…")):
                tokens = text.removesuffix("...").removesuffix("…").split()
                yield Passage(tokens, first, None if opening.start() else asked)
            else:
                at = first
        if line.strip():
            echoed = _ECHOED_LENGTH.search(line[-300:])
            asked = int(echoed[1]) if echoed and _ASKS.search(line) else None


class PassageLogs:
    """Gives a verdict for each passage of a log."""

    def __init__(self, index: Index, n: int, assignment: Assignment) -> None:
        self._index, self._n, self._assignment = index, n, assignment
        self._judge = PassageJudge(index, n, assignment)

    def __call__(self, lines: list[str], crashes: Sequence[Finding] = ()) -> list[Verdict]:
        lines = [unicodedata.normalize("NFC", line) for line in lines]
        marked = [each for each in between_marks(lines) if self._known(each.tokens) > 0.5]
        if marked and (stray := self._stray_passage(lines, marked)):
            raise unclear_line(lines, stray, "It may be another passage", EXAMPLE)
        passages = [self._as_asked(each) for each in marked or self._unmarked(lines)]
        passages = [each for each in passages if each.wanted or len(each.tokens) >= self._n]
        if not passages or any(self._is_another_text(each.tokens) for each in passages):
            wanted = f"passage of {counted(self._n, self._index.unit)} or more from this text"
            raise unreadable("\n".join(lines), wanted, EXAMPLE)
        for passage in passages:
            if why := self._why_unclear(passage, lines, bool(marked)):
                raise unclear_line(lines, passage.line or 1, why, EXAMPLE)
        return [
            replace(self._judge(each, len(passages)), name=f"the passage at line {each.line}")
            for each in passages
        ]

    def _stray_passage(self, lines: list[str], marked: list[Passage]) -> int | None:
        """The line of a passage in other words, or of one that lacks the marks that others have."""
        for each in between_marks(lines):
            if len(each.tokens) > 4 and self._known(each.tokens) <= 0.5:
                return each.line
        pairs = {pair for each in marked for pair in pairwise(each.tokens)}
        for number, words in enumerate(map(str.split, lines), 1):
            is_long = len(words) > LONGEST_REMARK and self._known(words) >= 0.8
            is_long &= number > (marked[0].line or 0) or self._fit(words) > 0.6  # not a greeting
            if is_long and not pairs.issuperset(pairwise(words[-LONGEST_REMARK // 2 : -2])):
                return number
        return None

    def _as_asked(self, passage: Passage) -> Passage:
        if self._index.characters:
            return Passage(split(" ".join(passage.tokens), True), passage.line)
        wanted = passage.wanted and self._assignment.wanted(passage.wanted, self._n)
        return replace(passage, wanted=wanted)

    def _unmarked(self, lines: list[str]) -> Iterator[Passage]:
        """Each run of lines in the text's own words, or each of those if none leads on."""
        printed, characters = " ".join(" ".join(lines).split()), self._index.characters
        middle = printed[len(printed) // 2 :][:LONGEST_QUOTATION]
        if printed == self._text or (len(middle) == LONGEST_QUOTATION and middle in self._text):
            raise NoOutput(f"This is the text itself. Print a passage like this: {EXAMPLE}")
        if sum(not self._known([word]) for word in set(printed.split())) > 200:
            return  # it is some other book
        rows = enumerate(map(str.split, lines), 1)
        for is_known, run in groupby(rows, lambda row: self._known(row[1]) >= 0.8):
            block = dict(run)
            tokens = list(chain(*block.values()))
            if not (is_known and len(tokens) > 3 and (characters or self._fit(tokens) > 0.6)):
                for number in (at for at, words in block.items() if self._may_hold_one(words)):
                    raise unclear_line(lines, number, "It may be a passage", EXAMPLE)
            elif characters or any(self._fit([a[-1], b[0]]) for a, b in pairwise(block.values())):
                yield Passage(tokens, min(block))
            else:
                yield from (Passage(words, number) for number, words in block.items())

    def _may_hold_one(self, words: list[Token]) -> bool:
        return len(words) > LONGEST_REMARK or (len(words) > 5 and self._fit(words[-6:]) == 1)

    def _why_unclear(self, passage: Passage, lines: list[str], is_marked: bool) -> str:
        """Why what looks like a fault may be only the way in which the passage is shown."""
        tokens, n, first = passage.tokens, self._n, (passage.line or 1) - 1
        if not (breaks := self._judge.breaks(tokens)):
            is_copied = self._judge.suspect(tokens) is Cause.COPIES
            return "It copies the text for far longer than a writer would" if is_copied else ""
        if self._index.characters:
            is_sure = is_marked and any(" " not in tokens[at : at + n] for at in breaks)
            return "" if is_sure else "It does not fit the text, but may hold a line end"
        if len(breaks) + n - 1 == len(tokens) < SHORTEST_PASSAGE and not passage.wanted:
            return "It may be a remark"
        # A capital or a full stop may be added to a passage, and a label may stand beside it.
        edge = 1 if is_marked else 3
        is_tidied = not is_marked or tokens[0][0].isupper() or tokens[-1].endswith(".")
        if is_tidied and len(tokens) > n + 2 * edge and not self._judge.breaks(tokens[edge:-edge]):
            return "It fits the text, but for how it begins or ends"
        if not is_marked:
            # A remark beside a passage breaks it many times, and leaves a long stretch whole.
            longest = max(b - a for a, b in pairwise([-1, *breaks, len(tokens)]))
            has_label = any(t.endswith((":", "?")) and not self._known([t]) for t in tokens)
            has_label |= len(breaks) > n and 3 * longest > len(tokens)
            is_whole_line = len(lines[first].split()) == len(tokens) and not has_label
            return "" if is_whole_line else "It may hold a prompt, or be several passages"
        for above, below in pairwise(lines[first : first + len(tokens)]):
            halves = above.removeprefix("...").split()[-1:] + below.removesuffix("...").split()[:1]
            if len(halves) == 2 and "".join(halves) in self._index and not self._fit(halves):
                return "It may have been wrapped in the middle of a word"
        return ""

    def _is_another_text(self, tokens: Sequence[Token]) -> bool:
        """A faulty writer still uses its text's words."""
        different = list(set(tokens))
        return (1 - self._known(different)) * len(different) > 3 + len(different) / 10

    def _known(self, words: Sequence[Token]) -> float:
        """The share of the words that the text has in some spelling, or has the letters for."""
        index = self._index
        if index.characters:
            return sum(all(c in index for c in word) for word in words) / max(1, len(words))
        return sum(bare_word(word) in index.spellings for word in words) / max(1, len(words))

    def _fit(self, words: Sequence[Token]) -> float:
        """The share of neighbouring words that are neighbours in the text too."""
        pairs = list(pairwise(words[:200]))
        return sum(bool(self._index.rows(pair)) for pair in pairs) / max(1, len(pairs))

    @cached_property
    def _text(self) -> str:
        return self._index.separator.join(self._index.tokens_at(0, len(self._index))).strip()
