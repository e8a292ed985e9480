"""Judge what a random writer printed for a case.

A passage is a run of the text's own tokens with only white space between them. So prompts, marks
round the passage and a printed map do no harm.
"""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from webapp.core.checking.assignment import Assignment
from webapp.core.checking.cases.case import Case, Fault
from webapp.core.checking.cases.texts import LETTERS, PLAIN_NAME
from webapp.core.checking.findings import without_terminal_codes
from webapp.core.checking.verdicts import Verdict
from webapp.core.checking.writer.faults import FEWEST_WORDS_FOR_ODDS, Passage, PassageJudge
from webapp.core.ngrams.index import Index
from webapp.core.ngrams.tokens import Token, bare_word, separator, split

_TOO_SHORT = (
    "Its passage is too short for a test of its odds. Ask for a length with {words}, or set "
    'ignore = ["odds"] to mark it without that test.'
)


@dataclass(frozen=True)
class WriterJudge:
    assignment: Assignment

    def __call__(self, case: Case, output: str) -> Verdict:
        characters = self.assignment.unit == "characters"
        index = _index_of(case.content, characters)
        judge = PassageJudge(index, case.n, self.assignment.ring)
        output = without_terminal_codes(output)
        if case.group == "full size":
            enough = case.n if "length" in self.assignment.ignore else case.length // 10
            return _among_prompts(judge, case, list(split(output, characters)), enough)
        text = list(split(case.content, characters))
        if "capitals" in self.assignment.ignore and not characters:
            output = output.lower()
        if not (passage := self._find_passage(case, index, output, text)):
            return Verdict(doubt="It printed none of the text's tokens.")
        findings = judge.findings(passage, check_odds="odds" not in self.assignment.ignore)
        if not findings and case.needs == "odds" and len(passage.tokens) < FEWEST_WORDS_FOR_ODDS:
            if passage.wanted:  # it stopped at the text's end, as the task allows
                return Verdict(
                    note=f"In “{case.name}”, it stopped too soon for a test of its odds."
                )
            return Verdict(doubt=_TOO_SHORT)
        if not findings:
            return Verdict(used_case_file=len(passage.tokens) >= case.n)
        if case.name == PLAIN_NAME and _is_far_off(judge, passage):
            return Verdict(doubt="Its passage seems to answer another task.")
        return Verdict(findings[0], Fault.BAD_ANSWER, used_case_file=True)

    def _find_passage(
        self, case: Case, index: Index, output: str, text: list[Token]
    ) -> Passage | None:
        """A run of tokens that has the length wanted, or else the longest run."""
        token = _token_pattern(index)
        runs = re.findall(rf"{token}(?:\s+{token})*+", output)
        lines = [
            self._passage(case, x.strip(), text)
            for run in runs
            for x in run.splitlines()
            if x.strip()
        ]
        blocks = [x for run in runs for x in (run, *re.split(r"\s*\n\s*\n\s*", run))]
        found = lines + [self._passage(case, block, text) for block in blocks]
        # A program may show the text that it has read, and may also write it out again by chance.
        if not (passages := [each for each in found if each.tokens != text] or found):
            return None
        # Punctuation may split a passage, as in a printed list, or after its opening.
        whole = self._passage(case, separator(index.characters).join(runs), text)
        # A trace of a growing passage has every length, so a longer line rules a shorter one out.
        longest_line = max((len(each.tokens) for each in lines if each.tokens != text), default=0)
        fitting = (
            x for x in [*passages, whole] if len(x.tokens) == x.wanted and x.wanted >= longest_line
        )
        return next(fitting, None) or max(passages, key=lambda each: len(each.tokens))

    def _passage(self, case: Case, run: str, text: list[Token]) -> Passage:
        wanted = case.length + (0 if self.assignment.opening_counts else case.n - 1)
        tokens = run.split()
        if self.assignment.unit == "characters":
            tokens = list("".join(tokens))
            # The line end after a text is a character too, to a program that adds one.
            most = len(run) + (tokens[0] == text[0]) + (tokens[-1] == text[-1])
            wanted = len(tokens) if len(tokens) <= wanted <= most else wanted
        return Passage(tokens, wanted=None if "length" in self.assignment.ignore else wanted)


@lru_cache(maxsize=32)
def _index_of(text: str, characters: bool) -> Index:
    return Index(text, characters)


def _token_pattern(index: Index) -> str:
    """A pattern for one of the text's words, or for a stretch of its characters."""
    words = "|".join(sorted(set(map(bare_word, index.vocabulary))))
    comma = ",?" if any("," in word for word in index.vocabulary) else ""
    token = f"[{LETTERS}]++" if index.characters else f"(?i:{words})++{comma}"
    return rf"(?<![a-zA-Z]){token}(?![a-zA-Z])"


def _is_far_off(judge: PassageJudge, passage: Passage) -> bool:
    """Whether it looks less like a faulty answer than like the answer to another task."""
    length = len(passage.tokens)
    is_other_length = passage.wanted is not None and abs(length - passage.wanted) > judge.n
    return is_other_length or length < judge.n or 2 * len(judge.breaks(passage.tokens)) > length


def _among_prompts(judge: PassageJudge, case: Case, tokens: list[Token], enough: int) -> Verdict:
    """A real text shares words with the prompts, so one long legal stretch is enough."""
    breaks = [-1, *judge.breaks(tokens), len(tokens) - case.n + 1]
    longest = max(after - before for before, after in pairwise(breaks)) + case.n - 2
    if longest >= enough:
        return Verdict()
    return Verdict(
        doubt=f"No {enough} tokens in a row of its output fit the text. If the task reads a real "
        'text in a way of its own, set ignore = ["punctuation"] or ignore = ["full-size"].'
    )
