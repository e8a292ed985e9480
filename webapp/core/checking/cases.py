"""Small inputs, each made to expose one bug. Their words are ones that no prompt would use."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from webapp.core.checking.findings import Cause
from webapp.core.checking.ladder_lines import Pair

Task = Literal["ladder", "morphs", "writer"]


@dataclass(frozen=True)
class Case:
    """One run of a program. `content` is the dictionary or the text that it is given.

    A program that passes the first case of its task and fails this one probably has `cause`.
    If this one `is_mixed`, many bugs would fail it, so it tells only if none failed before.
    """

    name: str
    content: str
    cause: Cause | None = None
    pairs: Sequence[Pair] = ()
    n: int = 0
    lengths: Sequence[int] = ()
    is_mixed: bool = False
    is_full_size: bool = False

    @property
    def file_name(self) -> str:
        return "text.txt" if self.n else "dictionary.txt"

    def answers(self, path: str) -> list[tuple[str, str]]:
        """What a user would type, in order. Each has the name of its placeholder, if it has one."""
        if self.n:
            lengths = [("words", str(length)) for length in self.lengths]
            return [("text", path), ("n", str(self.n)), *lengths, ("", "0")]
        words = [each for pair in self.pairs for each in zip(("from", "to"), pair, strict=True)]
        return [("dictionary", path), *words, *([("", "")] if words else [])]


def _lines(words: str, end: str = "\n") -> str:
    return "".join(word + end for word in words.split())


# These words differ only in their middle letters, so each later case adds just one difficulty.
_PLAIN = "belt blot bolt boot wisp"
_DENSE = (
    "bed beg big bin bit bud bug bun den dig dim din dug dun gem gum hem him hug hum mud mug "
    "peg pen pig pin pug pun wisp"
)
_ACROSS = [("belt", "blot")]
_ONE_DIFFICULTY = [
    Case("a plain dictionary", _lines(_PLAIN), None, _ACROSS),
    Case(
        "a first letter", _lines("bolt clot colt coot wisp"), Cause.FIRST_LETTER, [("bolt", "clot")]
    ),
    Case(
        "a last letter", _lines("belt bold bolt bond wisp"), Cause.LAST_LETTER, [("belt", "bond")]
    ),
    Case("the letter z", _lines("dime dome doze wisp"), Cause.ALPHABET_END, [("dime", "doze")]),
    Case("the letter a", _lines("belt boat bolt wisp"), Cause.ALPHABET_START, [("belt", "boat")]),
    Case("words of other lengths", _lines("by bolts " + _PLAIN), Cause.OTHER_LENGTHS, _ACROSS),
    Case("Windows line ends", _lines(_PLAIN, "\r\n"), Cause.CARRIAGE_RETURNS, _ACROSS),
    Case("capitals in the dictionary", _lines("belt blot Bolt BOOT wisp"), Cause.CAPITALS, _ACROSS),
    Case("no line break at the end", "belt\nblot\nbolt\nboot", Cause.LAST_LINE, _ACROSS),
]
_LADDERS = [
    *_ONE_DIFFICULTY,
    Case(
        "from the letter z", _lines("dime dome doze wisp"), Cause.ALPHABET_END, [("doze", "dime")]
    ),
    Case(
        "from the letter a", _lines("belt boat bolt wisp"), Cause.ALPHABET_START, [("boat", "belt")]
    ),
    Case("capitals typed", _lines(_PLAIN), Cause.CAPITALS, [("Belt", "BLOT")]),
    Case("one step", _lines(_PLAIN), None, [("belt", "bolt")]),
    Case("no ladder", _lines(_PLAIN), None, [("belt", "wisp")]),
    Case(
        "two pairs in one run",
        _lines("belt blot bolt boot clot wisp"),
        Cause.STALE_STATE,
        [("belt", "blot"), ("bolt", "clot")],
        is_mixed=True,
    ),
    Case(
        "ladders that share a word",
        _lines("belt bolt melt mold molt mood moot wisp"),
        None,
        [("belt", "mood")],
        is_mixed=True,
    ),
    Case("long ways round", _lines(_DENSE), Cause.DEPTH_FIRST, [("mud", "pen")], is_mixed=True),
    Case("more ways round", _lines(_DENSE), Cause.DEPTH_FIRST, [("hem", "bit")], is_mixed=True),
]
_MORPHS = [*_ONE_DIFFICULTY, Case("many neighbours", _lines(_DENSE), is_mixed=True)]

# A text that ends as it begins has no dead end, even for a program that does not wrap around.
_LOOP = "fig plum kiwi lime fig plum pear mango fig plum kiwi\n"
_WRITER = [
    Case("a plain text", _LOOP, None, n=3, lengths=[20]),
    Case(
        "the end of the text", "fig plum kiwi lime pear mango\n", Cause.NO_WRAP, n=3, lengths=[30]
    ),
    Case(
        "capitals and punctuation",
        "Fig, plum kiwi! Lime pear; Fig, plum kiwi!\n",
        Cause.WORDS_ALTERED,
        n=3,
        lengths=[20],
    ),
    Case(
        "lines, tabs and spaces",
        "fig  plum\tkiwi\n\nlime pear \n  mango\nfig plum kiwi\n",
        Cause.SPACING,
        n=3,
        lengths=[40],
    ),
    Case(
        "Windows line ends",
        "fig plum kiwi\r\nlime pear\r\nmango fig plum kiwi\r\n",
        Cause.CARRIAGE_RETURNS,
        n=3,
        lengths=[40],
        is_mixed=True,
    ),
    Case(
        "exactly N-1 words decide",
        "fig plum kiwi lime pear plum kiwi mango plum melon\n",
        n=3,
        lengths=[500],
        is_mixed=True,
    ),
    Case("a repeated successor", "fig plum " * 5 + "fig kiwi\n", n=2, lengths=[500], is_mixed=True),
    Case("a larger N", _LOOP, n=5, lengths=[30], is_mixed=True),
    Case("two passages in one run", _LOOP, n=3, lengths=[12, 25], is_mixed=True),
]
# Few words lie around these, so a slow but right search still finishes.
_FULL_SIZE_PAIRS = [("yam", "cap"), ("gulch", "batch"), ("callow", "ballet")]


def small_cases(task: Task) -> list[Case]:
    if task == "morphs":
        return [Case(c.name, c.content, c.cause, is_mixed=c.is_mixed) for c in _MORPHS]
    return _LADDERS if task == "ladder" else _WRITER


def full_size_cases(task: Task, words: Iterable[str], text: str) -> list[Case]:
    """Cases from an English dictionary or text, cut down to ASCII so that no locale matters."""
    if task == "writer":
        plain = text.replace("’", "'").replace("...", " ").encode("ascii", "ignore").decode()
        return [
            Case("a full-size text", plain, n=3, lengths=[200], is_mixed=True, is_full_size=True)
        ]
    content = "".join(f"{word}\n" for word in words if word.isascii() and word.isalpha())
    if task == "morphs":
        return [Case("a full-size dictionary", content, is_mixed=True, is_full_size=True)]
    return [
        Case(f"full size, {a} to {b}", content, None, [(a, b)], is_mixed=True, is_full_size=True)
        for a, b in _FULL_SIZE_PAIRS
    ]
