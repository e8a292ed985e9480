"""Read what a random writer printed for a case.

A passage is a run of the text's own tokens with only white space between them. So prompts, marks
round the passage and a printed map do no harm.
"""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from webapp.core.checking.assignment import Assignment
from webapp.core.checking.cases.case import Case
from webapp.core.checking.cases.texts import LETTERS, LINE_BREAKS, PLAIN_NAME
from webapp.core.checking.findings import (
    Finding,
    NoOutput,
    NotMarked,
    Verdict,
    without_terminal_codes,
)
from webapp.core.checking.writer.judge import FEWEST_WORDS_FOR_ODDS, Passage, PassageJudge
from webapp.core.errors import counted
from webapp.core.ngrams.index import Index
from webapp.core.ngrams.tokens import Token, bare_word, separator, split

index_of = lru_cache(maxsize=32)(Index)


@dataclass(frozen=True)
class PassagePrintouts:
    assignment: Assignment

    def __call__(self, case: Case, printed: str, has_complained: bool = False) -> Verdict:
        """A program that `has_complained` on its error stream did not mean to stop early."""
        index = index_of(case.content, self.assignment.unit == "characters")
        judge = PassageJudge(index, case.n, self.assignment)
        output = without_terminal_codes(printed)
        if case.is_large:
            tokens = list(split(output, index.characters))
            length = len(tokens) if "length" in self.assignment.ignore else case.length
            return _among_prompts(judge, tokens, max(case.n, min(length, case.length) // 10))
        if case.name == LINE_BREAKS.name:
            return _for_line_breaks(output)
        if "capitals" in self.assignment.ignore and not index.characters:
            output = output.lower()
        text = list(split(case.content, index.characters))
        passage = self._find_passage(case, index, text, output)
        verdict, length, wanted = judge(passage), len(passage.tokens), passage.wanted
        if not verdict.findings and (filler := _filler(passage, printed)):
            what = f"After the text's end, it fills the passage up with {filler!r}."
            return replace(verdict, findings=[Finding(what)])
        is_far_off = wanted and abs(length - wanted) > case.n and verdict.findings
        has_given_up = has_complained and length < case.length
        if case.name == PLAIN_NAME and is_far_off and length >= case.n and not has_given_up:
            fault = "stopped part-way" if length < case.length else "went on too long"
            raise NotMarked(
                f"It wrote {counted(length, index.unit)} where {wanted} were asked for, so it "
                f"{fault}, or counts in a way of its own."
            )
        # With a length, it can be short only by stopping at the text's end, as the task allows.
        is_short = length < FEWEST_WORDS_FOR_ODDS and not (verdict.findings or wanted)
        if case.needs == "odds" and is_short:
            raise NotMarked(
                "Its passage is too short for a test of its odds.",
                'Ask for a length with {words}, or set ignore = ["odds"].',
            )
        return verdict

    def _find_passage(self, case: Case, index: Index, text: list[Token], output: str) -> Passage:
        """A run of tokens that has the length wanted, or else the longest run."""
        token = _token_pattern(index)
        if not (runs := re.findall(rf"{token}(?:\s+{token})*+", output)):
            raise NoOutput("It printed none of the text's tokens.")
        rows = (row.strip() for run in runs for row in run.splitlines())
        lines = [self._passage(case, row, text) for row in rows if row]
        blocks = [x for run in runs for x in (run, *re.split(r"\s*\n\s*\n\s*", run))]
        found = lines + [self._passage(case, block, text) for block in blocks]
        # A program may show the text that it has read, and may also write it out again by chance.
        passages = [each for each in found if each.tokens != text] or found
        # Punctuation may split a passage, as in a printed list, or after its opening.
        whole = self._passage(case, separator(index.characters).join(runs), text)
        # A trace of a growing passage has every length, so a longer line rules a shorter one out.
        longest_line = max((len(each.tokens) for each in lines if each.tokens != text), default=0)
        fitting = (
            x for x in [*passages, whole] if len(x.tokens) == x.wanted and x.wanted >= longest_line
        )
        return next(fitting, None) or max(passages, key=lambda each: len(each.tokens))

    def _passage(self, case: Case, run: str, text: list[Token]) -> Passage:
        wanted, tokens = self.assignment.wanted(case.length, case.n), run.split()
        if self.assignment.unit == "characters":
            tokens = list("".join(tokens))
            # The line end after a text is a character too, to a program that adds one.
            most = len(run) + (tokens[0] == text[0]) + (tokens[-1] == text[-1])
            wanted = len(tokens) if wanted and len(tokens) <= wanted <= most else wanted
        return Passage(tokens, wanted=wanted)


def _for_line_breaks(output: str) -> Verdict:
    """A writer of characters may keep a line break or put a space for it, but not drop it."""
    if not (joined := re.search(f"{LETTERS[-3:]}[{LETTERS}]", output)):
        return Verdict()
    what = f"It runs on at the end of a line, with no space: “{joined[0]}” is not in the text."
    return Verdict([Finding(what)], shows_work=True)


def _filler(passage: Passage, printed: str) -> str:
    """What is printed again and again to make a short passage just long enough, such as "None"."""
    if (missing := (passage.wanted or 0) - len(passage.tokens)) < 4:
        return ""
    pattern = rf"{re.escape(passage.tokens[-1])}( ?\S{{1,9}}?)\1{{{missing - 1}}}(?!\1)"
    found = re.search(pattern, printed[:100_000])
    return found[1].strip() if found else ""


def _token_pattern(index: Index) -> str:
    """A pattern for one of the text's words, or for a stretch of its characters."""
    words = "|".join(sorted(set(map(bare_word, index.vocabulary))))
    comma = ",?" if any("," in word for word in index.vocabulary) else ""
    token = f"[{LETTERS}]++" if index.characters else f"(?i:{words})++{comma}"
    return rf"(?<![a-zA-Z]){token}(?![a-zA-Z])"


def _among_prompts(judge: PassageJudge, tokens: list[Token], enough: int) -> Verdict:
    """A real text shares words with the prompts, so one long legal stretch is enough."""
    breaks = [-1, *judge.breaks(tokens), len(tokens) - judge.n + 1]
    if max(after - before for before, after in pairwise(breaks)) + judge.n - 2 < enough:
        raise NotMarked(
            f"No {enough} tokens in a row of its output fit the text.",
            'If the task reads a real text in its own way, ignore "punctuation" or "full-size".',
        )
    return Verdict()
