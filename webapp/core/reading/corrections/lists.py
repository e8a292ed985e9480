"""Remove, add and correct a list's words and meanings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import regex
from msgspec import Struct

from webapp.core.errors import InputError, listed, quoted
from webapp.core.reading.cleaning import one_line
from webapp.core.reading.entries import WORD, bare_word
from webapp.core.words import LONGEST_PHRASE, Word, letter_count

LONGEST_MEANING = 300
_BEFORE_A_MEANING = regex.compile(r"[:=\t]| [-–—] ")


class Change(Struct, frozen=True):
    """One entry's change. An addition has no `old`, and a removal has no `new`."""

    old: str
    new: str
    meaning: str = ""

    def __str__(self) -> str:
        if not (self.old and self.new):
            return f"added {quoted(self.new)}" if self.new else f"removed {quoted(self.old)}"
        if self.old == self.new:
            return f"changed the meaning of {quoted(self.old)}"
        return f"changed {quoted(self.old)} to {quoted(self.new)}"


class ListCorrection(Struct, frozen=True, tag="entries"):
    changes: list[Change]

    def __str__(self) -> str:
        told = listed(list(map(str, self.changes)), 5)
        return told[:1].upper() + told[1:]


@dataclass(frozen=True)
class WordRules:
    """What a list may hold: the same as if it had been read from a file."""

    language: str
    most_letters: int
    screen: frozenset[Word] = frozenset()

    def change(self, old: str, typed: str, meaning: str, field: str) -> Change:
        """Return the change to what was typed. An emptied word is removed. Raises InputError."""
        new = old if typed == old else " ".join(bare_word(one_line(typed), self.language).split())
        parts, meaning = new.split(), one_line(meaning)
        is_entry = 0 < len(parts) <= LONGEST_PHRASE and all(map(WORD.fullmatch, parts))
        if typed.strip() and not (is_entry and letter_count(new) <= self.most_letters):
            raise InputError(
                f"{quoted(typed)} is not a word. Use up to {self.most_letters} letters, with no "
                "digits or commas.",
                field,
            )
        if len(meaning) > LONGEST_MEANING:
            problem = f"Shorten the meaning of {quoted(new)} to {LONGEST_MEANING} characters."
            raise InputError(problem, field)
        if not self.screen.isdisjoint([*parts, *WORD.findall(meaning.lower())]):
            problem = f"This list is screened, and the screen stops the entry {quoted(new)}."
            raise InputError(problem, field)
        return Change(old, new, meaning)

    def additions(self, typed: str) -> list[Change]:
        """Return a change for each line: 'otter', 'otter: a river animal' or 'otter, mole'."""
        changes = []
        for line in filter(str.strip, typed.splitlines()):
            words, *meaning = _BEFORE_A_MEANING.split(line, maxsplit=1)
            changes += [
                self.change("", word, "".join(meaning), "add")
                for word in filter(str.strip, words.split(","))
            ]
        return changes


def corrected_list(
    entries: Sequence[str], meanings: Mapping[str, str], corrections: Sequence[ListCorrection]
) -> tuple[list[str], dict[str, str]]:
    """Return the entries and their meanings after the changes. A corrected word keeps its place.

    >>> corrected_list(["cta", "dog"], {}, [ListCorrection([Change("cta", "cat", "a pet")])])
    (['cat', 'dog'], {'cat': 'a pet'})
    """
    changes = (change for correction in corrections for change in correction.changes)
    mentioned = {entry for change in changes for entry in (change.old, change.new)}
    places = {entry: at for at, entry in enumerate(entries) if entry in mentioned}
    slots, meant = list(entries), dict(meanings)
    for correction in corrections:
        # All the old entries go first, since one may be typed in the place of another.
        olds = [change.old for change in correction.changes]
        freed = {old: places.pop(old) for old in olds if old in places}
        for old, at in freed.items():
            slots[at] = ""
            meant.pop(old, None)
        for change in correction.changes:
            # An old entry is missing if the correction that added it has been undone.
            if change.new and (change.old in freed or not change.old):
                at = places.setdefault(change.new, freed.get(change.old, len(slots)))
                slots[at : at + 1] = [change.new]
                meant[change.new] = change.meaning or meant.get(change.new, "")
    return list(filter(None, slots)), {entry: each for entry, each in meant.items() if each}
