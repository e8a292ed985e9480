"""Read the passages in a random writer's log: between marks, or else on lines of their own.

Any other line is passed over as a remark, unless it is long or ends as a passage does.
"""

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
LONGEST_GREETING, LONGEST_REMARK = 25, 9  # words
_OPENING = re.compile(r"(?:^|[?:>]) *+\d*+ *+(?:\.\.\.|…)(?!\.)\s*")
_ECHOED_LENGTH = re.compile(
    r"(?i)(?=.*(?:\?|how many|enter|quit|want|to generate|to write))"
    r".*\bwords\b[^?:]{0,40}[?:]\s*+(\d{1,9})\s*"
)

Block = dict[int, list[Token]]  # a passage's words, by the numbers of their lines


def between_marks(lines: list[str]) -> Iterator[Block]:
    """Passages that open with "...", and close with it on the same line or a later one."""
    block: Block = {}
    for number, line in enumerate(map(str.rstrip, lines), 1):
        if opening := _OPENING.search(line.rstrip(". …") if block else line):
            block, line = {}, line[opening.end() :]
        if opening or block:
            block[number] = line.removesuffix("...").removesuffix("…").split()
            if line.endswith(("...", "…")):
                yield block
                block = {}


def _words(block: Block) -> list[Token]:
    return list(chain(*block.values()))


class PassageLogs:
    """Gives a verdict for each passage of a log."""

    def __init__(self, index: Index, n: int, assignment: Assignment) -> None:
        self._index, self._n, self._assignment = index, n, assignment
        self._judge = PassageJudge(index, n, assignment)

    def __call__(self, lines: list[str], crashes: Sequence[Finding] = ()) -> list[Verdict]:
        lines = [unicodedata.normalize("NFC", line) for line in lines]
        marked = [each for each in between_marks(lines) if self._known(_words(each)) > 0.5]
        if not marked and self._is_book(" ".join(" ".join(lines).split())):
            raise NoOutput(f"This is the text itself, or another. Print a passage: {EXAMPLE}")
        blocks = marked or list(self._unmarked(lines))
        read = set(chain(*blocks))
        greeting = set(lines[: min(read, default=len(lines))])
        for number, line in enumerate(lines, 1):
            is_expected = line in greeting or re.search(r"[?:>]\D{0,3}\d*\s*$", line[-30:])
            longest = LONGEST_GREETING if is_expected else LONGEST_REMARK
            if number not in read and self._may_hold_one(line, longest):
                raise unclear_line(lines, number, "It may be a passage", EXAMPLE)
        verdicts = []
        for block in blocks:
            passage = self._passage(block, lines)
            if why := self._why_unclear(passage, block, bool(marked)):
                raise unclear_line(lines, min(block), why, EXAMPLE)
            if passage.wanted or len(passage.tokens) >= self._n:
                verdict = self._judge(passage, len(blocks))
                verdicts.append(replace(verdict, name=f"the passage at line {passage.line}"))
        if not verdicts:
            wanted = f"passage of {counted(self._n, self._index.unit)} or more from this text"
            raise unreadable("\n".join(lines), wanted, EXAMPLE)
        return verdicts

    def _is_book(self, printed: str) -> bool:
        middle = printed[len(printed) // 2 :][:LONGEST_QUOTATION]
        if printed == self._text or (len(middle) == LONGEST_QUOTATION and middle in self._text):
            return True
        return sum(not self._known([word]) for word in set(printed.split())) > 200

    def _unmarked(self, lines: list[str]) -> Iterator[Block]:
        """Each run of lines in the text's own words, or each of those if none leads on."""
        rows = enumerate(map(str.split, lines), 1)
        for is_known, run in groupby(rows, lambda row: self._known(row[1]) >= 0.8):
            block, characters = dict(run), self._index.characters
            if is_known and _words(block)[3:] and (characters or self._fit(_words(block)) > 0.6):
                joins = (self._fit([a[-1], b[0]]) for a, b in pairwise(block.values()))
                is_one = characters or any(joins)
                yield from [block] if is_one else ({at: words} for at, words in block.items())

    def _may_hold_one(self, line: str, longest: int) -> bool:
        words = line.split()
        if len(words) > longest and self._known(words) >= 0.8:
            return True
        return len(words) > 5 and (any(between_marks([line])) or self._fit(words[-6:]) == 1)

    def _passage(self, block: Block, lines: list[str]) -> Passage:
        """Its length is judged only if the line above it shows what was typed at a prompt."""
        first = min(block)
        if self._index.characters:
            return Passage(split(" ".join(_words(block)), True), first)
        above = "".join([line for line in lines[max(0, first - 4) : first - 1] if line][-1:])
        asked = _OPENING.match(lines[first - 1]) and _ECHOED_LENGTH.fullmatch(above[-300:])
        is_length = asked and int(asked[1]) > self._n  # and not N itself
        wanted = self._assignment.wanted(int(asked[1]), self._n) if asked and is_length else None
        return Passage(_words(block), first, wanted)

    def _why_unclear(self, passage: Passage, block: Block, is_marked: bool) -> str:
        """A fault is certain only where a label, a line end or a full stop cannot have made it."""
        tokens, n = passage.tokens, self._n
        if not (breaks := self._judge.breaks(tokens)):
            is_copied = self._judge.suspect(tokens) is Cause.COPIES
            return "It copies the text for far longer than a writer would" if is_copied else ""
        if self._is_another_text(tokens):
            return "Many of its words are not in this text"
        if len(tokens) <= min(LONGEST_REMARK, 2 * len(breaks) + n - 2) and not passage.wanted:
            return "It may be a remark"
        is_tidied = tokens[0][0].isupper() or tokens[-1].endswith(".")
        edge = int(is_tidied or len(block) > 1) if is_marked else 3
        pieces: list[Sequence[Token]] = [row[edge : len(row) - edge] for row in block.values()]
        if self._index.characters:
            pieces = [split(word, True) for word in _words(block) if is_marked]
        # A remark beside a passage breaks it many times, and leaves a long stretch whole.
        longest = max(b - a for a, b in pairwise([-1, *breaks, len(tokens)]))
        has_label = any(t.endswith((":", "?")) and not self._known([t]) for t in tokens)
        has_label |= len(breaks) > n and 3 * longest > len(tokens)
        has_label |= len(block) > 1 or self._fit(tokens) <= 0.6
        if (has_label and not is_marked) or not any(map(self._judge.breaks, pieces)):
            return "It does not fit the text, but a prompt or the way it is set out may be why"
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
