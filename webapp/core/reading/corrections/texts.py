"""Strike things out of a text: lines, every use of a word, or all but some speeches."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

import regex
from msgspec import Struct

from webapp.core.errors import InputError, counted, listed, quoted
from webapp.core.reading.cleaning import one_line
from webapp.core.reading.corrections.finding import AsRead, few_enough
from webapp.core.reading.plays import Span, between

MOST_PHRASES = 300
_OPENS_A_SENTENCE = regex.compile(r"(?<=(?:^|[\n.!?:“‘(]|(?<!\S)[\"'])[ \t]*)")
_GAP_BEFORE = regex.compile(r"(?r),?[ \t]*")
_GAP_AFTER = regex.compile(r"[,.;:!?]*[ \t]*")
_JOINED_TO_NEXT = regex.compile(r"[-@./]?(?=[^\W_])")  # "Amara-Jane", "amara@school.org"
_RUN = re.compile(b"\0+|\1+")


class StruckLines(Struct, frozen=True, tag="lines"):
    """Each range has its first and its last line."""

    ranges: list[tuple[int, int]]

    def spans(self, text: AsRead) -> Iterator[Span]:
        return (text.lines(first, last) for first, last in self.ranges)

    def __str__(self) -> str:
        named = [f"{a:,}" if a == b else f"{a:,} to {b:,}" for a, b in self.ranges]
        is_one = len(self.ranges) == 1 and self.ranges[0][0] == self.ranges[0][1]
        return f"Struck out {'line' if is_one else 'lines'} {listed(named)}"


class StruckWords(Struct, frozen=True, tag="words"):
    phrases: list[str]
    exact_capitals: bool = False  # and exact accents

    def spans(self, text: AsRead) -> Iterator[Span]:
        """Yield each use with the gap on one side, so that no stray comma or space is left."""
        uses = (use for phrase in self.phrases for use in text.uses(phrase, self.exact_capitals))
        for start, end in few_enough(uses, "strike"):
            if joint := _JOINED_TO_NEXT.match(text.text, end):
                gap: regex.Match[str] | None = joint
            elif _OPENS_A_SENTENCE.match(text.text, start):
                gap = _GAP_AFTER.match(text.text, end)
            else:
                gap = _GAP_BEFORE.match(text.text, 0, start)
            assert gap  # which may be empty
            yield min(start, gap.start()), max(end, gap.end())

    def not_in(self, text: AsRead) -> list[str]:
        return [each for each in self.phrases if not any(text.uses(each, self.exact_capitals))]

    def __str__(self) -> str:
        return f"Struck out every {listed(list(map(quoted, self.phrases)))}"


class OnlySpeeches(Struct, frozen=True, tag="speeches"):
    """With no `speakers`, everybody's speeches are kept."""

    speakers: list[str]

    def spans(self, text: AsRead) -> Iterator[Span]:
        parts = [part for part in text.parts if part.speaker in self.speakers or not self.speakers]
        return between(sorted(span for part in parts for span in part.spans), 0, len(text.text))

    def __str__(self) -> str:
        return "Kept only the speeches" + (f" of {listed(self.speakers)}" if self.speakers else "")


TextCorrection = StruckLines | StruckWords | OnlySpeeches


class CorrectedText:
    """A text with its corrections. Each is found in the text as read, so they go in any order."""

    def __init__(self, as_read: AsRead, corrections: Sequence[TextCorrection]) -> None:
        self.as_read, self.corrections = as_read, corrections
        self.places_struck: list[int] = []  # by each correction
        self._is_struck = bytearray(len(as_read.text))
        for correction in corrections:
            spans = list(correction.spans(as_read))
            for start, end in spans:
                self._is_struck[start:end] = b"\1" * (end - start)
            self.places_struck.append(len(spans))

    def pieces(self, line: int) -> list[tuple[str, bool]]:
        """Return a line in pieces, each with whether it is struck out."""
        runs = _RUN.finditer(self._is_struck, *self.as_read.lines(line, line))
        return [(self.as_read.text[slice(*run.span())], bool(run[0][0])) for run in runs]

    def kept(self, first: int = 1, last: int | None = None) -> str:
        """Return what is left of these lines. One that has lost all of its words goes too."""
        lines = []
        for number in range(first, (self.as_read.line_count if last is None else last) + 1):
            start, end = self.as_read.lines(number, number)
            if self._is_struck.find(1, start, end) < 0:
                lines.append(self.as_read.text[start:end])
                continue
            left = "".join(piece for piece, is_struck in self.pieces(number) if not is_struck)
            if any(map(str.isalnum, left)):
                lines.append(left.strip())
        return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip("\n")


def strike_lines(numbers: Sequence[int]) -> StruckLines:
    runs = groupby(enumerate(sorted(set(numbers))), key=lambda pair: pair[1] - pair[0])
    neighbours = ([number for _, number in run] for _, run in runs)
    return StruckLines([(lines[0], lines[-1]) for lines in neighbours])


def strike_words(text: AsRead, typed: str, exact_capitals: bool) -> StruckWords:
    """Return the correction for a word, a name or a sentence on each line. Raises InputError."""
    phrases = list(dict.fromkeys(filter(None, map(one_line, typed.splitlines()))))
    if not phrases:
        raise InputError("Type a word or a name first.", "strike")
    if len(phrases) > MOST_PHRASES:
        raise InputError(
            f"Type up to {MOST_PHRASES} words or names, each on a line of its own.", "strike"
        )
    if not any(any(text.uses(each, exact_capitals)) for each in phrases):
        raise InputError(
            f"The text never says {listed(list(map(quoted, phrases)))}. Check the spelling, and "
            "put each word or name on a line of its own.",
            "strike",
        )
    return StruckWords(phrases, exact_capitals)


def keep_speeches(text: AsRead, typed: Sequence[str]) -> OnlySpeeches:
    """Return the correction that keeps these speakers, or with none all. Raises InputError."""
    speakers = {part.speaker.casefold(): part.speaker for part in text.parts}
    if not speakers:
        raise InputError(
            "Wordwalk found no speakers in this text. It looks for names that begin lines and "
            "keep coming back, such as “ROMEO.” or “Romeo:”.",
            "speaker",
        )
    wanted = {one_line(name).strip(".:").casefold(): name for name in typed}
    if unknown := [name for key, name in wanted.items() if key not in speakers]:
        found = [f"{part.speaker} ({counted(part.words, 'word')})" for part in text.parts]
        raise InputError(
            f"Nobody is called {quoted(unknown[0])} here. The speakers are {listed(found, 60)}.",
            "speaker",
        )
    return OnlySpeeches([speakers[key] for key in wanted])
