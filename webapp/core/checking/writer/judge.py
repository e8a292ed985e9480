"""The judge of passages. Every N tokens in a row must stand in the text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from webapp.core.checking.assignment import Assignment
from webapp.core.checking.findings import Cause, Fault, Finding, Verdict
from webapp.core.checking.writer import odds
from webapp.core.errors import InputError, counted, quoted
from webapp.core.ngrams.index import Index
from webapp.core.ngrams.tokens import Token, bare_word, separator

# A shorter passage that keeps close to the text is more likely a quotation than a bug.
FEWEST_WORDS_FOR_ODDS = 100
WORDS_SHOWN = 12


@dataclass(frozen=True)
class Passage:
    """`wanted` is the number of tokens that was asked for, if that is known."""

    tokens: Sequence[Token]
    line: int | None = None
    wanted: int | None = None


class PassageJudge:
    """Where the text is no `ring`, a passage may stop, wrap or start again after its last token."""

    def __init__(self, index: Index, n: int, assignment: Assignment) -> None:
        if len(index) < n:
            size = counted(len(index), index.unit)
            raise InputError(f"This text has only {size}, so N cannot be {n}.", "n")
        self.n, self.index, self._ring = n, index, assignment.ring
        self._tests_odds = "odds" not in assignment.ignore
        (self._last_token,) = index.tokens_at(len(index) - 1, 1)
        self._successors = lru_cache(maxsize=100_000)(index.continuations)

    def __call__(self, passage: Passage, tries: int = 1) -> Verdict:
        """`tries` is the number of passages whose odds are being tested."""
        breaks = self.breaks(passage.tokens)
        odd = self._odds(passage, tries) if self._tests_odds and not breaks else None
        illegal = self._illegal(passage, breaks) if breaks else None
        findings = list(filter(None, [illegal, odd, self._length(passage)]))
        is_passage = 2 * len(breaks) <= len(passage.tokens) >= self.n
        is_valid = is_passage and all(each.fault is not Fault.BAD_ANSWER for each in findings)
        solves_task = is_valid and not self._is_copy(passage.tokens)
        return Verdict(findings, shows_work=is_passage, solves_task=solves_task)

    def breaks(self, tokens: Sequence[Token], n: int = 0) -> list[int]:
        """Where each group of N tokens starts that a right writer could not have written."""
        n = n or self.n
        return [
            at
            for at in self._unknown_groups(tokens, n)
            if self._ring or self._last_token not in tokens[at : at + n - 1]
        ]

    def _unknown_groups(self, tokens: Sequence[Token], n: int) -> list[int]:
        groups = [tuple(tokens[at : at + n]) for at in range(len(tokens) - n + 1)]
        unknown = {group for group in set(groups) if not self.index.rows(group)}
        return [at for at, group in enumerate(groups) if group in unknown]

    def _illegal(self, passage: Passage, breaks: list[int]) -> Finding:
        tokens, first, join = passage.tokens, breaks[0], separator(self.index.characters).join
        group = tokens[first : first + self.n]
        at = first + next(k for k in range(self.n) if not self.index.rows(group[: k + 1]))
        place = f"{self.index.unit.title()} {at + 1:,}"
        what = f"{place} goes wrong: “{join(group)[:300]}” is not in the text."
        if context := tuple(tokens[first:at]):
            choices = [quoted(token) for token in self._successors(context)]
            listed = " or ".join(choices) if len(choices) < 4 else f"{choices[0]}, among others"
            what += f" After {quoted(join(context))} the text has {listed}."
        excerpt = join(tokens[max(0, at - WORDS_SHOWN) : at]), tokens[at]
        cause = self._why_illegal(tokens, breaks)
        return Finding(what, cause=cause, line=passage.line, excerpt=excerpt)

    def _why_illegal(self, tokens: Sequence[Token], breaks: list[int]) -> Cause | None:
        index, n = self.index, self.n
        strange = [token for token in dict.fromkeys(tokens) if not index.rows([token])]
        if any(index.rows([t[:at], t[at:]]) for t in strange[:9] for at in range(1, len(t[:50]))):
            return Cause.SPACING
        if strange:
            is_altered = len(strange) > 1 and all(bare_word(t) in index.spellings for t in strange)
            return Cause.WORDS_ALTERED if is_altered else None
        # A restart at the text's end spoils up to N-1 groups, and the first opens with that end.
        restarts = [at for at in breaks if self._ends_text(tokens[max(0, at - 1) : at + n - 1])]
        spoilt = {at + k for at in restarts for k in range(n)}
        if spoilt.issuperset(breaks):
            return Cause.NO_WRAP
        if n > 2 and not self.breaks(tokens, n - 1):
            return Cause.N_TOO_SMALL
        return Cause.N_TOO_SMALL if n == 2 and 2 * len(breaks) > len(tokens) else None

    def _ends_text(self, tokens: Sequence[Token]) -> bool:
        size = max(1, self.n - 1)
        return list(tokens[-size:]) == self.index.tokens_at(len(self.index) - size, size)

    def _length(self, passage: Passage) -> Finding | None:
        length, wanted = len(passage.tokens), passage.wanted
        if wanted is None or length == wanted:
            return None
        if length < wanted and not self._ring and self._last_token in passage.tokens[-1:]:
            return None
        what = f"The passage has {counted(length, self.index.unit)}, and should have {wanted:,}."
        if length < wanted - self.n:
            is_dead_end = len(self.index.rows(passage.tokens[1 - self.n :])) == 1
            cause = Cause.NO_WRAP if is_dead_end and self._ends_text(passage.tokens) else None
            return Finding(f"It stopped part-way. {what}", cause=cause, line=passage.line)
        # With N = 2, the opening is one token too, and either bug would give this length.
        causes = {1: Cause.OFF_BY_ONE, self.n - 1: Cause.WRONG_LENGTH if self.n > 2 else None}
        return Finding(what, Fault.LENGTH, causes.get(abs(length - wanted)), passage.line)

    def suspect(self, tokens: Sequence[Token], tries: int = 1) -> Cause | None:
        """The bug, if any, that explains a passage's choices far better than chance does."""
        if len(tokens) < FEWEST_WORDS_FOR_ODDS or self._unknown_groups(tokens, self.n):
            return None
        cause = odds.suspect(tokens, self.n, self._odds_after, tries)
        return Cause.COPIES if cause and self._is_copy(tokens) else cause

    def _odds(self, passage: Passage, tries: int) -> Finding | None:
        cause = self.suspect(passage.tokens, tries)
        what = (
            f"Every {counted(self.n, self.index.unit)} in a row stand in the text, but a right "
            "program chooses as this one did in far fewer than 1 of 1,000 runs."
        )
        return Finding(what, Fault.ODDS, cause, passage.line) if cause else None

    def _odds_after(self, context: odds.Context) -> Mapping[Token, int]:
        """The successors whose odds are tested: not the last token's, which a ring changes."""
        is_open = self._last_token in context[-1:]
        return {self._last_token: 1} if is_open else self._successors(context)

    def _is_copy(self, tokens: Sequence[Token]) -> bool:
        """Whether the tokens follow the text's own order, going round its ring if need be."""
        places = (int(self.index.suffix_array[row]) for row in self.index.rows(tokens[:30])[:20])
        return any(self.index.tokens_at(place, len(tokens)) == list(tokens) for place in places)
