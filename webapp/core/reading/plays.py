"""Find a play's speeches: who says what, without the labels, headings and stage directions."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from string import capwords

import regex

Span = tuple[int, int]  # of a text's characters

_CAPITALS = r"(?:\d\w{0,2} )?\p{Lu}[\p{Lu}\p{M}'’-]{1,25}+(?![\p{L}\d])"
_CAPITALISED = r"(?:\d\w{0,2}\.? )?\p{Lu}[\p{L}\p{M}'’-]{1,25}+"
_COURTESY = r"(?:(?i:mrs?|ms|dr|st|mme)\. )?+"
_ASIDE = r"(?:,? ?[(\[][^\n()\[\]]{1,100}[)\]])?"
# "ROMEO.", "ROMEO What light", "Lady Bracknell.  Good day" or "Tom (aside): Oh no".
_LABEL = regex.compile(
    rf"(?m)^(?P<indent>[ \t]*+)_?(?:"
    rf"(?P<upper>{_COURTESY}{_CAPITALS}(?: (?:(?:and |& )?{_CAPITALS}|\d\b)){{0,3}}+){_ASIDE}"
    rf"(?P<mark>\.| ?:|(?! +\p{{Ll}}))"
    rf"|(?P<mixed>{_COURTESY}{_CAPITALISED}(?: (?:{_CAPITALISED}|\d\b)){{0,2}}+){_ASIDE}"
    rf"(?P<mark>[.\t]| ?:|(?= *$))"
    r")_?(?:[ \t]++|$|(?<=\t))"
)
_DIVISION = r"(?:act|scene|acte|scène|acto|escena|akt|szene)"
_HEADING = regex.compile(
    rf"(?m)^[ \t]*+(?:(?=\p{{Lu}})(?i:{_DIVISION}) (?:[IVX]+|\d+|(?i:one|two|three|four|five))\b"
    r"|(?:ACT|SCENE)\b|\p{Lu}+ (?:ACT|SCENE)\b|(?:PREFACE|INTRODUCTION|CONTENTS)\b|(?:\* *){3,}+$"
    r"|(?:THE )?(?:END|CURTAIN|TABLEAU|PROLOGUE|EPILOGUE|FINIS)\.? *$)"
)
_NUMERAL = regex.compile("[IVXL]+")
_CAST = regex.compile(
    r"(?im)^[ \t]*+(?:dramatis person|(?:the )?(?:persons|characters|cast)\b.{0,25}$)"
)
_ENTRANCE = (
    r"_?(?:(?:Re-enter|Enter),? (?:\[?\p{Lu}|an? |the |two |three )|Exeunt\b|Exit\b(?! \p{Ll}))"
)
_DIRECTION = (
    r"\[[^\[\]]{0,2000}+\] *|\[.*"
    rf"|(?<=\n\n)[ \t]*+{_ENTRANCE}(?:.|\n(?!\n))*+|(?:^[ \t]*+|(?<! ) {{3,}}+){_ENTRANCE}.*"
    r"|^[ \t]*+\([^()]{0,2000}+\)\.? *$"
)
_SQUARE_DIRECTION = regex.compile(_DIRECTION, regex.MULTILINE)
_ANY_DIRECTION = regex.compile(rf"{_DIRECTION}|\([^()]{{0,2000}}+\) *", regex.MULTILINE)
_INDENTED_PARAGRAPH = regex.compile(r"(?<=\n\n)([ \t]++)(?:.|\n(?!\n))++")
_MOVES = {"Enter", "Exit", "Exeunt"}
MOST_LABELS = 100_000  # far more than in any book of plays, but a long list of names has them
_LONGEST_CAST_LIST = 8000  # characters
_LONGEST_MEAN_SPEECH = 800  # characters: a novel's chapters and a book's poems have labels too


@dataclass(frozen=True)
class Part:
    """All that one speaker says."""

    speaker: str
    spans: list[Span]
    words: int


@dataclass(frozen=True)
class _Label:
    speaker: str
    start: int
    end: int
    is_upper: bool
    mark: str
    indent: int
    follows_a_gap: bool
    stands_alone: bool

    @property
    def style(self) -> tuple[bool, str, int]:
        return self.is_upper, self.mark, 0 if self.is_upper else self.indent


def parts_of(text: str) -> list[Part]:
    r"""Return each speaker's part, the longest first, or nothing if the text is not a play.

    >>> [(part.speaker, part.words) for part in parts_of("AL: Hi, Jo.\nJO: Hi.\nAL: [Waves] Bye.")]
    [('Al', 3), ('Jo', 1)]
    """
    text = text.replace("\xa0", " ")
    possible = list(islice(_possible_labels(text), MOST_LABELS + 1))
    labels = _in_usual_style(possible) if len(possible) <= MOST_LABELS else []
    if len(labels) < 3 or len(text) - labels[0].start > _LONGEST_MEAN_SPEECH * len(labels):
        return []
    labels = _without_spoken_names(text, _without_cast_list(text, labels))
    names = {word for label in labels for word in label.speaker.split()}
    # A play that has square brackets keeps its round ones for what is spoken.
    directions = _SQUARE_DIRECTION if "[" in text else _ANY_DIRECTION
    spans: defaultdict[str, list[Span]] = defaultdict(list)
    for label, stop in zip(labels, [*(each.start for each in labels[1:]), len(text)], strict=True):
        heading = _HEADING.search(text, label.end, stop)
        stop = heading.start() if heading else stop
        unspoken = [found.span() for found in directions.finditer(text, label.end, stop)]
        unspoken += _directions_set_apart(text, label, stop, names)
        spans[label.speaker] += between(sorted(unspoken), label.end, stop)
    parts = [
        Part(speaker, said, words)
        for speaker, said in spans.items()
        if (words := sum(len(text[start:end].split()) for start, end in said))
    ]
    return sorted(parts, key=lambda part: -part.words) if len(parts) > 1 else []


def between(spans: Sequence[Span], start: int, stop: int) -> Iterator[Span]:
    """Yield what these sorted spans leave of the stretch from `start` to `stop`."""
    for first, last in [*spans, (stop, stop)]:
        if start < first:
            yield start, first
        start = max(start, last)


def _possible_labels(text: str) -> Iterator[_Label]:
    for found in _LABEL.finditer(text):
        start, end = found.span()
        if not (_HEADING.match(text, start) or _NUMERAL.fullmatch(found["upper"] or "")):
            yield _Label(
                capwords(found["upper"] or found["mixed"]).replace(" And ", " and "),
                start,
                end,
                is_upper=bool(found["upper"]),
                mark=found["mark"],
                indent=len(found["indent"]),
                follows_a_gap=text[max(0, start - 2) : start] in ("", "\n\n"),
                stands_alone=text[end : end + 1] in ("", "\n"),
            )


def _in_usual_style(labels: list[_Label]) -> list[_Label]:
    """Return the labels that are written like those which keep coming back."""
    uses = Counter((label.style, label.speaker) for label in labels)
    recurring = [label for label in labels if uses[label.style, label.speaker] > 1]
    if not recurring:
        return []
    style = Counter(label.style for label in recurring).most_common(1)[0][0]
    usual = [label for label in recurring if label.style == style]
    known = {label.speaker for label in usual}
    needs_gap = sum(label.follows_a_gap for label in usual) > 0.8 * len(usual)

    def is_label(label: _Label) -> bool:
        # A name may begin a line in a wrapped sentence or a direction, or in a table of the cast.
        is_well_placed = label.follows_a_gap or not needs_gap
        if not label.is_upper:
            return label.style == style and is_well_placed
        is_plain = label.style == style and bool(label.mark or label.stands_alone)
        return is_plain or (usual[0].is_upper and label.speaker in known and is_well_placed)

    kept = list(filter(is_label, labels))
    return kept if 2 * len(usual) >= len(kept) else []


def _without_cast_list(text: str, labels: list[_Label]) -> list[_Label]:
    """Return the labels, less those in the list of characters."""
    for cast in islice(_CAST.finditer(text, 0, 3 * _LONGEST_CAST_LIST), 3):  # contents name it too
        act = _HEADING.search(text, cast.end(), cast.end() + _LONGEST_CAST_LIST)
        listing = range(cast.end(), act.start() if act else 0)
        listed = [label.speaker for label in labels if label.start in listing]
        if listing and len(set(listed)) == len(listed):  # a name that came back would be speaking
            labels = [label for label in labels if label.start > listing.stop] or labels
    return labels


def _without_spoken_names(text: str, labels: list[_Label]) -> list[_Label]:
    """Return the labels, less any that is a whole speech: 'Juliet.' straight after 'Romeo.'"""
    kept = labels[:1]
    for before, label in pairwise(labels):
        is_speech = kept[-1] is before and not text[before.end : label.start].strip()
        if label.is_upper or not is_speech:
            kept.append(label)
    return kept


def _directions_set_apart(text: str, label: _Label, stop: int, names: set[str]) -> Iterator[Span]:
    """Yield each indented paragraph that moves or names somebody: 'Juliet appears above.'"""
    first_line = text[label.end if label.stands_alone else label.start : stop].lstrip("\n")
    indent = len(first_line) - len(first_line.lstrip())
    for paragraph in _INDENTED_PARAGRAPH.finditer(text, label.end, stop):
        words, is_one_line = set(regex.findall(r"\w+", paragraph[0])), "\n" not in paragraph[0]
        if len(paragraph[1]) > indent and (words & _MOVES or (is_one_line and words & names)):
            yield paragraph.span()
