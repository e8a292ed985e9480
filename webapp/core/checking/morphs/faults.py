"""What can be wrong with the neighbours that a program finds, and which bug would explain it."""

from collections.abc import Callable, Container, Sequence

from webapp.core.checking.findings import Cause
from webapp.core.ladders.changes import Change, change_between
from webapp.core.words import Word, letter_count, letters

Link = tuple[Word, Word]  # a word, and one that is or should be among its neighbours

MOST_STUDIED = 2_000


def relation(word: Word, other: Word, dictionary: Container[Word]) -> str:
    """Why the other word is a neighbour, or why it is not."""
    if other == word:
        return "is the word itself"
    if letter_count(other) != letter_count(word):
        return "has another length"
    if other not in dictionary:
        return "is not in the dictionary"
    both = enumerate(zip(letters(word), letters(other), strict=True), 1)
    first, *more = (place for place, (old, new) in both if old != new)
    return f"differs in {len(more) + 1} letters" if more else f"differs only in letter {first}"


def why_extra(extra: Sequence[Link], dictionary: Container[Word]) -> Cause | None:
    """The bug that would make all of these false links, if there is one."""
    tests: dict[Cause, Callable[[Word, Word], bool]] = {
        Cause.OWN_NEIGHBOR: lambda a, b: a == b,
        Cause.NO_LOOKUP: lambda a, b: b not in dictionary,
        Cause.OTHER_LENGTHS: lambda a, b: letter_count(a) != letter_count(b),
        Cause.TWO_LETTERS: lambda a, b: a != b and letter_count(a) == letter_count(b),
    }
    fits = (cause for cause, test in tests.items() if all(test(*link) for link in extra))
    return next(fits, None)


def why_missing(missing: Sequence[Link], listed: Sequence[Link]) -> Cause | None:
    """The bug that would lose every missing link and none of those listed, if there is one."""
    tests: dict[Cause, Callable[[Word, Word, Change], bool]] = {
        Cause.FIRST_LETTER: lambda a, b, change: change.position == 0,
        Cause.LAST_LETTER: lambda a, b, change: change.position == letter_count(a) - 1,
        Cause.ALPHABET_END: lambda a, b, change: change.letter == "z",
        Cause.ALPHABET_START: lambda a, b, change: change.letter == "a",
        Cause.ACCENTS: lambda a, b, change: not "a" <= change.letter <= "z",
        Cause.ONE_WAY: lambda a, b, change: (a < b) == (missing[0][0] < missing[0][1]),
    }
    lost, kept = _changes(missing), _changes(listed)
    for cause, loses in tests.items():
        if all(loses(*link) for link in lost) and not any(loses(*link) for link in kept):
            return cause
    return None


def _changes(links: Sequence[Link]) -> list[tuple[Word, Word, Change]]:
    """An even sample of the links, each with its change of letter."""
    sample = links[:: len(links) // MOST_STUDIED + 1]
    return [(a, b, change) for a, b in sample if (change := change_between(a, b))]
