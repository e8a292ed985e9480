"""The judge of neighbours. It is given each word's list, however that was read."""

from collections.abc import Callable, Container, Mapping, Sequence
from itertools import islice, pairwise

from webapp.core.checking.findings import Cause, Fault, Finding, Verdict
from webapp.core.errors import counted, listed, quoted
from webapp.core.words import Pair, Word, letter_count, letters

Neighbours = Mapping[Word, Sequence[Word]]

MOST_STUDIED = 2_000


def judge_neighbours(
    given: Neighbours, right: Neighbours, dictionary: Container[Word], lines: Mapping[Word, int]
) -> Verdict:
    """Every word of `right` must be given, but those with no neighbours may all be left out."""
    absent = [word for word in right if word not in given]
    if all(right.get(word, True) for word in given):
        absent = list(filter(right.get, absent))
    unknown = [word for word in given if word not in right]
    missing, extra, own, twice = (list[Pair]() for _ in range(4))
    for word, near in given.items():
        if word in right and not is_same(near, right[word]):
            missing += ((word, other) for other in sorted(set(right[word]) - set(near)))
            extra += ((word, other) for other in sorted(set(near) - {word, *right[word]}))
            own += [(word, word)] if word in near else []
            twice += ((word, a) for a, b in pairwise(sorted(near)) if a == b != word)

    def about(links: list[Pair], verb: str, fault: Fault, cause: Cause | None) -> Finding:
        """Show the mistake with the shortest word, and count the others of its kind."""
        word, other = min(links, key=lambda link: (len(link[0]), link))
        why = "" if links is twice else f", which {_relation(word, other, dictionary)}"
        more = f" There are {len(links):,} such mistakes." if links[1:] else ""
        what = f"The neighbours of {quoted(word)} should {verb} {quoted(other)}{why}.{more}"
        missed = links[:: len(links) // MOST_STUDIED + 1] if links is missing else []
        return Finding(
            what, fault, cause, lines.get(word), better=missed and [(word, other)], missed=missed
        )

    kinds = [
        (missing, "include", Fault.MISSING, None),
        (extra, "not include", Fault.EXTRA, _why_extra(extra, dictionary)),
        (own, "not include", Fault.FORM, Cause.OWN_NEIGHBOR),
        (twice, "not repeat", Fault.FORM, None),
    ]
    findings = [about(*kind) for kind in kinds if kind[0]]
    if absent:
        what = f"There is no line for {counted(len(absent), 'word')}: {_some(absent)}."
        findings.append(Finding(what, Fault.MISSING))
    if unknown:
        what = (
            f"The dictionary lacks {counted(len(unknown), 'word')} with a line: {_some(unknown)}."
        )
        findings.append(Finding(what, Fault.EXTRA, line=lines.get(unknown[0])))
    wrong = {*absent, *unknown, *dict(missing + extra)}
    slips = dict(own + twice).keys() - wrong
    sound = len(right) + len(unknown) - len(wrong) - len(slips)
    sample = islice(given.items(), 0, None, len(given) // MOST_STUDIED + 1)
    steps = [(a, b) for a, near in sample for b in set(near).intersection(right.get(a, ()))]
    return Verdict(
        findings,
        name=f"the lines for {counted(len(right), 'word')}",
        steps=steps,
        tally={
            frozenset(): sound,
            frozenset([Fault.FORM]): len(slips),
            frozenset([Fault.BAD_ANSWER]): len(wrong),
        },
        shows_work=bool(steps),
        solves_task=bool(steps) and 2 * len(given.keys() - wrong) >= len(right),
    )


def is_same(given: Sequence[Word], right: Sequence[Word]) -> bool:
    return len(given) == len(right) and (not given or sorted(given) == sorted(right))


def _relation(word: Word, other: Word, dictionary: Container[Word]) -> str:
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


def _why_extra(extra: Sequence[Pair], dictionary: Container[Word]) -> Cause | None:
    """The bug that would make all of these false links, if there is one."""
    tests: dict[Cause, Callable[[Word, Word], bool]] = {
        Cause.NO_LOOKUP: lambda a, b: b not in dictionary,
        Cause.OTHER_LENGTHS: lambda a, b: letter_count(a) != letter_count(b),
        Cause.TWO_LETTERS: lambda a, b: letter_count(a) == letter_count(b),
    }
    return next((cause for cause in tests if all(tests[cause](*link) for link in extra)), None)


def _some(words: list[Word]) -> str:
    return listed([quoted(word) for word in sorted(words, key=len)], 5)
