"""The rules of a ladder, and the checks that a pair of words must pass before any search."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, replace

from webapp.core.errors import InputError, counted, quoted, shorten
from webapp.core.ladders.graph import Graph
from webapp.core.spelling import closest
from webapp.core.words import Word, letter_count


@dataclass(frozen=True)
class Rules:
    """What a ladder may do. By default it changes one letter a step, within the dictionary.

    `add_remove` also lets a step add or remove a letter, `any_ends` allows end words that the
    dictionary lacks, and `everyday` keeps rare words from between the ends.
    """

    avoid: frozenset[Word] = frozenset()
    add_remove: bool = False
    any_ends: bool = False
    everyday: bool = False

    def in_words(self) -> str:
        """A phrase that says how these rules differ from the classic ones, or "" if they don't."""
        phrases = [
            ("everyday words only", self.everyday),
            ("letters may be added or removed", self.add_remove),
            ("the end words need not be in the dictionary", self.any_ends),
            (f"avoiding {shorten(', '.join(sorted(self.avoid)), 80)}", self.avoid),
        ]
        return "; ".join(phrase for phrase, applies in phrases if applies)

    def avoiding(self, word: Word) -> "Rules":
        return replace(self, avoid=self.avoid | {word})

    def allowing(self, word: Word) -> "Rules":
        return replace(self, avoid=self.avoid - {word})


CLASSIC = Rules()


class RuleWouldHelp(InputError):
    """Bad input that would be accepted if the field of `Rules` named `rule` were turned on."""

    def __init__(self, message: str, field: str, rule: str, near: Sequence[Word] = ()) -> None:
        super().__init__(message, field, near)
        self.rule = rule


def split_words(typed: str) -> list[str]:
    """The words of a list typed with commas, semicolons or spaces between them."""
    return typed.replace(",", " ").replace(";", " ").split()


def check_pair(graph: Graph, first: str, second: str, rules: Rules) -> tuple[Word, Word]:
    """The two words as the dictionary spells them, or an `InputError` that says what is wrong."""
    start, end = graph.spell(first), graph.spell(second)
    if not start:
        raise InputError("Type a word to start from.", "from")
    if not end:
        raise InputError("Type a word to finish on.", "to")
    if letter_count(start) != letter_count(end) and not rules.add_remove:
        raise RuleWouldHelp(
            f"The two words must be the same length: {quoted(start)} has "
            f"{counted(letter_count(start), 'letter')} and {quoted(end)} has {letter_count(end)}.",
            "to",
            "add_remove",
        )
    if start == end:
        raise InputError("The two words must be different. Change one of them.", "to")
    for word, field in ((start, "from"), (end, "to")):
        if word not in graph and not rules.any_ends:
            also = f" Nor is {quoted(end)}." if word == start and end not in graph else ""
            other = end if word == start else start
            same_length = other in graph and not rules.add_remove
            near = near_words(graph, word, rules.avoid | {other}, same_length)
            raise RuleWouldHelp(not_in_dictionary(word) + also, field, "any_ends", near)
        if word in rules.avoid:
            raise InputError(
                f"{quoted(word)} is an end of the ladder, so it cannot be avoided.", "avoid"
            )
    if rules.everyday and not graph.knows_commonness:
        raise InputError(
            "Wordwalk does not know which of this dictionary's words are everyday ones. "
            "Turn that rule off.",
            "everyday",
        )
    return start, end


def check_word(graph: Graph, typed: str) -> Word:
    """One word as the dictionary spells it, or an `InputError` that offers near words."""
    word = graph.spell(typed)
    if not word:
        raise InputError("Type a word first.", "word")
    if word not in graph:
        raise InputError(not_in_dictionary(word), "word", near_words(graph, word))
    return word


def near_words(
    graph: Graph, word: Word, excluded: Set[Word] = frozenset(), same_length: bool = False
) -> list[Word]:
    """Words that the user may have meant: the closest, then the same length, then the commonest."""
    if accented := [w for w in graph.with_accents(word) if w not in graph.language.crude]:
        return sorted(accented, key=graph.commonness)
    lengths = [letter_count(word) + change for change in ([0] if same_length else [0, -1, 1])]
    return closest(
        word,
        [graph.by_length.get(length, []) for length in lengths],
        preference=lambda near: (len(near) != len(word), graph.commonness(near)),
        unwanted=lambda near: near in excluded or graph.language.is_crude(near),
    )


def not_in_dictionary(word: Word) -> str:
    return f"{quoted(word)} is not in the dictionary."
