"""Small dictionaries for the ladder and 1-morphs tasks.

Their words are made up, so a program that prints one has read the case's file, and no prompt in
any language is taken for an answer. A word is three or four letters that vary, in a frame that
gives it the assignment's length. The frames keep the words of different cases apart.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice, product
from typing import Any

from webapp.core.checking.assignment import Assignment
from webapp.core.checking.cases.case import Case
from webapp.core.checking.findings import Cause, Fault, Level
from webapp.core.errors import InputError, quoted
from webapp.core.ladders.graph import Graph
from webapp.core.ladders.moves import Moves
from webapp.core.ladders.search import layers_from
from webapp.core.words import Pair, Word, normalize

USUAL_LENGTH = 5
_FULL_SIZE_LENGTHS = (3, 5, 6)


def _case(name: str, words: str, pairs: str, cause: Cause | None = None, **more: Any) -> Case:
    """A case with only the letters that vary in each word. Commas separate its `pairs`."""
    ends = [(start, end) for start, end in map(str.split, pairs.split(","))]
    return Case(name, words, cause=cause, pairs=ends, **more)


_LOST: dict[str, Any] = {"symptoms": [Fault.NO_LADDER]}
_LONG: dict[str, Any] = {"symptoms": [Fault.TOO_LONG], "part": "shortest"}
_SOME: dict[str, Any] = {"symptoms": [Fault.INCOMPLETE], "part": "all-shortest"}
_NONE: dict[str, Any] = {"symptoms": [Fault.ENDLESS], "needs": "no-ladder", "part": "no-ladder"}
# A word with no neighbour, such as "qyx", stands in mid-file so that no file reads as a ladder.
_PLAIN = "jek jok qyx vok"
_THREE_WAYS = "jik juk kok kuk kux qyx vik vok vox vux"
_SMALL_CROWD = "jek kek pek qyx vek wek"
_CROWD = "bek cek dek fek gek jek kek pek qyx vek wek xek"

PLAIN = _case("a plain dictionary", _PLAIN, "jek vok")
NO_LADDER = _case("no ladder", _PLAIN, "jek qyx", Cause.NO_USED_WORDS, **_NONE)
_FIRST_LETTER = _case("the first letter", _PLAIN, "jek vok")
_LAST_LETTER = _case("the last letter", "jek jiq jok jov", "jek jov")
_LETTER_Z = _case("the letter z", "jek jez qyx zek", "zek jez")
_LETTER_A = _case("the letter a", "aek jea jek qyx", "aek jea")

# The order matters: a program with one case's bug passes all the cases before that one.
_LADDERS = [
    PLAIN,
    _case("two ways as short", "jek jok qyx vek vok", "jek vok", Cause.ONE_LADDER, **_SOME),
    NO_LADDER,
    _case("dead ends", "jok kok kox kry kuk qyx vuk", "kok vuk", Cause.NO_BACKTRACKING, **_LOST),
    _case(
        "neighbours side by side in the file",
        "jek jiq juk jux kuk kuw",
        "jek kuw",
        Cause.LIST_EDITED,
        symptoms=[Fault.NO_LADDER, Fault.TOO_LONG],
    ),
    _FIRST_LETTER,
    replace(_FIRST_LETTER, name="the first letter at once", pairs=[("vok", "jek")]),
    _LAST_LETTER,
    replace(_LAST_LETTER, name="the last letter at once", pairs=[("jov", "jek")]),
    _LETTER_Z,
    _LETTER_A,
    _case("a detour", "jek kek kok qyx vok", "jek vok", Cause.TOWARDS_TARGET, **_LOST),
    _case("a detour through z", "jek qyx vok zek zok", "jek vok"),
    _case("a detour through a", "aek aok jek qyx vok", "jek vok"),
    _case("long ways round", _THREE_WAYS, "kuk vok", Cause.DEPTH_FIRST, **_LONG),
    _case("long ways back", _THREE_WAYS, "vok kuk", Cause.DEPTH_FIRST, **_LONG),
    _case(
        "a way that only looks shorter",
        "jek jex kek kok kox qix qux vix vox wex wux",
        "jek vox",
        Cause.GREEDY,
        **_LONG,
    ),
    _case("a long ladder", "jek kek kik qik qok qyx vok vuk wuk wyk xyk", "jek xyk"),
    _case("one step", _PLAIN, "jek jok", Cause.ONE_STEP, **_LOST, needs="one-step"),
    _case("one step or two", "jek kek qyx vek", "kek vek", needs="one-step"),
    _case(
        "ladders that share a word",
        "jek jok qyx vek vok vov",
        "jek vov",
        Cause.MARKED_EARLY,
        **_SOME,
    ),
    _case("the same letters in another order", "jek kej koj qyx", "jek koj", **_NONE),
    _case("no ladder in a small crowd", _SMALL_CROWD, "jek qyx", Cause.NO_USED_WORDS, **_NONE),
    _case("two pairs in one run", "jek jok jov juk qyx vok", "jek vok, jov juk", Cause.STALE_STATE),
]
# These catch a faulty A*, and a cap on the number of ladders. They need four letters that vary.
_WIDE_LADDERS = [
    _case(
        "steps away from the end",
        "oojk vojk vvjk vvok vvoo vooo oooo ooqk ooqx oowx oowz oonz oono",
        "oojk oooo",
    ),
    _case(
        "a word first reached the long way", "jekq kekq vekq vokq kokq koxq koxz voxz", "jekq voxz"
    ),
    _case(
        "a long way from either end",
        "jkjk jkqk kkkq kkqk kqjk kqjq kqkq kqqk kqqq qkjq qkkq",
        "qkjq jkjk",
    ),
    _case(
        "many ways as short", " ".join(map("".join, product("jv", "eo", "kx", "fw"))), "jekf voxw"
    ),
]
_LAST_LADDERS = [
    _case("a right letter that must change", "jek jox qyx vek vok vox", "jek jox"),
    _case("no ladder in a crowd", _CROWD, "jek qyx", Cause.NO_USED_WORDS, **_NONE),
]
_MORPHS = [
    replace(case, pairs=()) for case in (PLAIN, _FIRST_LETTER, _LAST_LETTER, _LETTER_Z, _LETTER_A)
] + [Case("many neighbours", _THREE_WAYS)]


def small_cases(assignment: Assignment) -> list[Case]:
    length = assignment.word_length or USUAL_LENGTH
    patterns = _LADDERS if assignment.task == "ladder" else _MORPHS
    frames = _frames(length)
    cases = [_framed(pattern, next(frames)) for pattern in patterns]
    if assignment.task == "ladder" and length > 3:
        frame = ("y" + "nelo" * length)[: length - 4]
        cases += [replace(_framed(pattern, frame), is_general=True) for pattern in _WIDE_LADDERS]
    cases += _reading_cases([_framed(patterns[0], frame) for frame in islice(frames, 5)])
    if assignment.task == "ladder":
        cases += _bad_pairs(_framed(PLAIN, next(frames)), assignment.handle)
        cases += [_framed(pattern, next(frames)) for pattern in _LAST_LADDERS]
    if assignment.level < Level.EXCELLENT:
        cases = [case for case in cases if case.cause is not Cause.MARKED_EARLY]
    if assignment.word_length:
        cases = [case for case in cases if case.needs != "mixed-lengths"]
    if length < USUAL_LENGTH:
        # A case may then change a first or last letter too, so its cause would be a guess.
        cases = [
            replace(case, cause=None) if _is_confounded(case, length) else case for case in cases
        ]
    return cases


def _is_confounded(case: Case, length: int) -> bool:
    return case.part != "reading" and (length == 3 or case.cause is Cause.LIST_EDITED)


def _bad_pairs(plain: Case, asked_for: Sequence[str]) -> list[Case]:
    """Pairs that must be refused. The unknown word is one step beyond the ladder's end."""
    ((start, end),) = plain.pairs
    unknown = f"{end[:-1]}w"
    pairs = {
        "equal": {"equal words": (start, start)},
        "unknown": {"an unknown end": (start, unknown), "an unknown start": (unknown, start)},
        "unequal": {"a longer end": (start, f"{end}x"), "a longer start": (f"{end}x", start)},
    }
    content = _lines(sorted([*plain.content.split(), f"{end}x"]))
    return [
        Case(name, content if kind == "unequal" else plain.content, "bad-pairs", pairs=[pair])
        for kind in pairs
        for name, pair in pairs[kind].items()
        if kind in asked_for
    ]


def _frames(length: int) -> Iterator[str]:
    for first, last in product("ouiyae", "ouieya"):
        yield (first + last + "nelo" * length)[: length - 3]


def _framed(pattern: Case, frame: str) -> Case:
    """The case with whole words, in alphabetical order for programs that search by halves."""
    before = 0 if pattern.name.startswith(_FIRST_LETTER.name) else 1
    if pattern.name.startswith(_LAST_LETTER.name):
        before = len(frame)

    def whole(middle: str) -> Word:
        return frame[:before] + middle + frame[before:]

    return replace(
        pattern,
        content=_lines(sorted(map(whole, pattern.content.split()))),
        pairs=[(whole(start), whole(end)) for start, end in pattern.pairs],
    )


def _reading_cases(plain: Sequence[Case]) -> Iterator[Case]:
    """Five copies of the plain case, each with one difficulty in its file or its input."""

    def reading(case: Case, name: str, cause: Cause, needs: str, **changes: Any) -> Case:
        return replace(case, name=name, part="reading", cause=cause, needs=needs, **changes)

    mixed, windows, unended, capitals, typed = plain
    words = mixed.content.split()
    content = _lines(sorted([*words, words[1][:-1], words[1] + "x"]))
    yield reading(mixed, "other lengths", Cause.OTHER_LENGTHS, "mixed-lengths", content=content)
    content = windows.content.replace("\n", "\r\n")
    yield reading(
        windows, "Windows line ends", Cause.CARRIAGE_RETURNS, "line-ends", content=content
    )
    content = unended.content.rstrip()
    yield reading(unended, "no line end at the end", Cause.LAST_LINE, "line-ends", content=content)
    first, second, *rest = capitals.content.split()
    content = _lines([first, second.title(), *rest])
    yield reading(capitals, "capitals in the file", Cause.CAPITALS, "capitals", content=content)
    for start, end in typed.pairs:
        pairs = [(start.title(), end.upper())]
        yield reading(typed, "capitals typed", Cause.CAPITALS, "capitals", pairs=pairs)


def full_size_cases(assignment: Assignment, content: str, pairs: Sequence[Pair]) -> list[Case]:
    if assignment.task == "morphs":
        return [Case("a full-size dictionary", content, "full-size", is_general=True)]
    graph, cases = graph_of(content), []
    for start, end in pairs:
        if start == end or len(start) != len(end) or start not in graph or end not in graph:
            raise InputError(
                f"The pair {quoted(f'{start} {end}')} cannot be asked. It must be two different "
                "words of one length, and both must be in the assignment's dictionary."
            )
    lengths = [assignment.word_length] if assignment.word_length else _FULL_SIZE_LENGTHS
    for start, end in pairs or filter(None, (_nearby_pair(graph, length) for length in lengths)):
        words = content
        if "mixed-lengths" in assignment.ignore and len(graph.by_length) > 1:
            words = _lines([word for word in content.split() if len(word) == len(start)])
        name = f"full size, {start} to {end}"
        cases.append(Case(name, words, "full-size", is_general=True, pairs=[(start, end)]))
    return cases


def _nearby_pair(graph: Graph, length: int) -> Pair | None:
    """Two words a few steps apart, with some hundreds to search, so that a slow search finishes."""
    words = graph.by_length.get(length, [])
    for start in words[len(words) // 10 :: 7]:
        layers = list(islice(layers_from(start, Moves(graph, (start, start))), 7))
        for steps in range(3, len(layers)):
            if 120 <= sum(map(len, layers[:steps])) <= 250:
                return start, max(layers[steps])
    return None


@lru_cache(maxsize=64)
def graph_of(content: str) -> Graph:
    """The graph of a case's dictionary, built once for a whole class."""
    return Graph(map(normalize, content.split()), {})


def _lines(words: Sequence[Word]) -> str:
    return "".join(f"{word}\n" for word in words)
