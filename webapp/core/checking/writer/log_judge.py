"""Check passages: every N tokens in a row must stand in the text."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from webapp.core.checking.crashes import without_crashes
from webapp.core.checking.findings import (
    Finding,
    NoOutput,
    NotMarked,
    Report,
    log_lines,
    unclear_line,
    unreadable,
)
from webapp.core.checking.other_files import refuse_other_files
from webapp.core.checking.writer.faults import FEWEST_WORDS_FOR_ODDS, Passage, PassageJudge
from webapp.core.checking.writer.log import between_marks, is_prompt, known_share, unmarked_passages
from webapp.core.errors import counted
from webapp.core.ngrams.index import Index
from webapp.core.ngrams.tokens import bare_word, split

EXAMPLE = "... the words of the passage ..."
LONGEST_QUOTATION = 2_000  # characters
LEAST_CHANCE_OF_A_QUOTATION = 1e-6
LONGEST_REMARK = 25  # words
FEWEST_CHARACTERS = 20  # a shorter line, such as a farewell, may fit the text by chance


class PassageChecker:
    """Where the text is no `ring`, a passage may stop or start again at its end."""

    def __init__(self, index: Index, n: int, ring: bool = True) -> None:
        self._index, self._n, self._judge = index, n, PassageJudge(index, n, ring)

    def __call__(self, output: str) -> Report:
        refuse_other_files(output)
        lines, crashes = without_crashes(log_lines(output))
        lines = [unicodedata.normalize("NFC", line) for line in lines]
        marked, index = list(between_marks(lines)), self._index
        if not index.characters:
            marked = [each for each in marked if known_share(each.tokens, index) > 0.5]
        if not marked and self._is_the_text(lines):
            raise NoOutput(f"This is the text itself. Print a passage like this: {EXAMPLE}")
        skipped: list[int] = []
        if index.characters:
            passages = list(self._in_characters(lines, marked))
        else:
            passages, skipped = (marked, []) if marked else unmarked_passages(lines, index, self._n)
        passages = [each for each in passages if each.wanted or len(each.tokens) >= self._n]
        if not passages or self._is_another_text(lines if not marked else [], passages):
            wanted = f"passage of {counted(self._n, index.unit)} or more from this text"
            raise unreadable(output, wanted, EXAMPLE)
        for passage in [] if marked or index.characters else passages:
            if self._has_label(passage.tokens):
                doubt = "It may hold a prompt or a label beside the passage"
                raise unclear_line(lines, passage.line or 1, doubt, EXAMPLE)
        for number in skipped:
            if len(lines[number - 1].split()) > LONGEST_REMARK and not is_prompt(lines[number - 1]):
                raise unclear_line(lines, number, "It may be a passage", EXAMPLE)
        notes = []
        if skipped:
            listed = ", ".join(map(str, skipped[:10])) + (" and more" if skipped[10:] else "")
            notes.append(f"Lines taken for prompts, and not checked: {listed}.")
        report = self.judge(passages, notes)
        for number, doubt in [] if index.characters else self._doubts(lines, passages, report):
            raise unclear_line(lines, number, doubt, EXAMPLE)
        return replace(report, findings=[*crashes[:1], *report.findings])

    def _doubts(
        self, lines: list[str], passages: Sequence[Passage], report: Report
    ) -> Iterator[tuple[int, str]]:
        """The lines that make the report uncertain, each with its reason."""
        for passage in passages:
            if self._is_copied(passage.tokens):
                why = "It copies the text for far longer than a random writer would"
                yield passage.line or 1, why
            if not report.ok and self._is_tidied(passage.tokens):
                why = "It fits the text but for a capital at its start or a full stop at its end"
                yield passage.line or 1, why
        for number, (above, below) in enumerate(pairwise([] if report.ok else lines), 1):
            halves = above.removeprefix("...").split()[-1:] + below.removesuffix("...").split()[:1]
            word = "".join(halves)
            if len(halves) == 2 and word in self._index and not self._index.rows(halves):
                yield number, "It may have been wrapped in the middle of a word"

    def _is_copied(self, tokens: Sequence[str]) -> bool:
        """Whether this quotes the text at a length that a right writer would hardly reach."""
        if len(tokens) < FEWEST_WORDS_FOR_ODDS or f" {' '.join(tokens)} " not in self._ring_text:
            return False
        rows = self._index.rows
        groups = (tokens[at : at + self._n] for at in range(len(tokens) - self._n + 1))
        chance = math.prod(len(rows(group)) / max(1, len(rows(group[:-1]))) for group in groups)
        return chance < LEAST_CHANCE_OF_A_QUOTATION

    def _is_tidied(self, tokens: Sequence[str]) -> bool:
        """Whether the passage goes wrong only by having been made to look like a sentence."""
        breaks, first, last = self._judge.breaks, tokens[0], tokens[-1]
        if len(tokens) < 2 or not breaks(tokens) or breaks(tokens[1:-1]):
            return False
        ends = self._index.spellings.get(bare_word(last), ()) if last.endswith(".") else [last]
        return any(
            not breaks([start, *tokens[1:-1], *end.split()])
            for start in (first, first[0].lower() + first[1:])
            for end in (last.removesuffix("."), *ends)
        )

    @cached_property
    def _ring_text(self) -> str:
        return f" {self._text} {self._text} "

    @cached_property
    def _text(self) -> str:
        return self._index.separator.join(self._index.tokens_at(0, len(self._index))).strip()

    def _is_the_text(self, lines: list[str]) -> bool:
        """Whether the lines are the whole text, or are long and copy it in their middle."""
        printed = " ".join(" ".join(lines).split())
        if len(printed) < 2 * LONGEST_QUOTATION:
            return len(printed) >= len(self._index) - 1 and printed == self._text
        return printed[len(printed) // 2 :][:LONGEST_QUOTATION] in self._text

    def _has_label(self, tokens: Sequence[str]) -> bool:
        """Whether a word that the text lacks stands at either end, or ends as a prompt does."""
        doubted = [tokens[0], tokens[-1], *(each for each in tokens if each.endswith((":", "?")))]
        return any(bare_word(token) not in self._index.spellings for token in doubted)

    def _is_another_text(self, lines: list[str], passages: Sequence[Passage]) -> bool:
        """A faulty writer still uses its text's words, and prompts have few of their own."""
        if self._index.characters:
            tokens = [token for passage in passages for token in passage.tokens]
            return 2 * sum(token in self._index for token in tokens) < len(tokens)
        words = {token for passage in passages for token in passage.tokens}
        others = {word for line in lines for word in line.split()} - words

        def strange(tokens: set[str]) -> int:
            return sum(bare_word(token) not in self._index.spellings for token in tokens)

        return strange(words) > 3 + len(words) / 10 or strange(others) > 200

    def _in_characters(self, lines: list[str], marked: list[Passage]) -> Iterator[Passage]:
        """Prompts use the text's letters too, so a fault counts only between ... marks."""
        rows = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
        if marked:
            rows = [(each.line or 1, " ".join(each.tokens)) for each in marked]
        elif rows := [(number, line) for number, line in rows if not is_prompt(line)]:
            rows = rows if any(len(line) >= FEWEST_CHARACTERS for _, line in rows) else []
        for number, text in rows:
            tokens, line = split(text, True), lines[number - 1]
            # A program may count each line end or space, where the text has one for them all.
            is_plain = text.strip() in line and "  " not in text.strip()
            is_evident = is_plain and (marked or (len(rows) == 1 and not re.search("[?:]", line)))
            breaks = self._judge.breaks(tokens)
            is_within_word = marked and any(" " not in tokens[at : at + self._n] for at in breaks)
            if breaks and not (is_evident or is_within_word):
                doubt = "It does not fit the text, but may hold a prompt or a line end"
                raise unclear_line(lines, number, doubt, EXAMPLE)
            yield Passage(tokens, number)

    def judge(self, passages: Sequence[Passage], notes: Sequence[str] = ()) -> Report:
        findings: list[Finding] = []
        shares = []
        for passage in passages:
            breaks = self._judge.breaks(passage.tokens)
            found = self._judge.findings(passage, len(passages), not self._index.characters)
            findings += found
            legal = 1 - len(breaks) / max(1, len(passage.tokens) - self._n + 1)
            shares.append(legal / 2 if any(found) else 1)
        words = counted(sum(len(each.tokens) for each in passages), self._index.unit)
        summary = f"{shares.count(1):,} of {counted(len(passages), 'passage')} right"
        return Report(
            f"{summary} ({words}, N = {self._n}).", findings, sum(shares) / len(shares), notes
        )


def best_of(checkers: Sequence[PassageChecker]) -> Callable[[str], Report]:
    """Check against several readings of one text, and keep the best report."""

    def check(output: str) -> Report:
        reports = []
        for checker in checkers[1:]:
            with suppress(NotMarked):
                reports.append(checker(output))
        if not any(report.ok for report in reports):
            reports.insert(0, checkers[0](output))
        return max(reports, key=lambda report: report.share)

    return check
