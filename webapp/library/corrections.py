"""An upload's corrections. What was read is stored beside them, and the rest is made from both."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import msgspec

from webapp.core.errors import InputError, counted
from webapp.core.reading import first_lines
from webapp.core.reading.corrections.finding import AsRead
from webapp.core.reading.corrections.lists import ListCorrection, WordRules, corrected_list
from webapp.core.reading.corrections.texts import (
    MOST_PHRASES,
    CorrectedText,
    OnlySpeeches,
    StruckLines,
    StruckWords,
    TextCorrection,
)
from webapp.core.reading.summary import ReadResult, Summary
from webapp.core.reading.texts import word_count
from webapp.library import bundled
from webapp.library.shelves import Library
from webapp.storage.items import Item

Correction = TextCorrection | ListCorrection

MOST_CORRECTIONS = 500


class Corrections:
    """The corrections `made` to one upload, and how it would read with more or fewer."""

    def __init__(self, library: Library, item: Item) -> None:
        self._library, self._store, self._item = library, library.store, item
        stored = self._store.detail(item.id, "corrections") or []
        self.made: list[Correction] = msgspec.convert(stored, list[Correction])

    def text(self) -> CorrectedText:
        def build() -> CorrectedText:
            return _corrected_text(AsRead(self._as_read().content), self.made)

        return self._library.remember(self._item, "corrected", build, _size_of)

    def entries(self) -> tuple[list[str], dict[str, str]]:
        """A list's words and then its phrases, as they now stand, and their meanings."""
        return _entries(self._as_it_stands())

    def rules(self) -> WordRules:
        item, screen = self._item, frozenset[str]()
        if item.summary and item.summary.screened:
            screen = bundled.screen(item.language) or bundled.screen()
        return WordRules(item.language, self._library.settings.word_letters, screen)

    def adding(self, correction: Correction) -> ReadResult:
        """The reading with one more correction. A new choice of speeches replaces the last."""
        kept = _without_speeches(self.made) if isinstance(correction, OnlySpeeches) else self.made
        made = [*kept, correction]
        phrases = sum(len(each.phrases) for each in made if isinstance(each, StruckWords))
        if len(made) > MOST_CORRECTIONS or phrases > MOST_PHRASES:
            raise InputError(
                f"An upload takes {counted(MOST_CORRECTIONS, 'correction')}, with {MOST_PHRASES} "
                "words or names among them. Correct the file itself, and upload it again."
            )
        return self._applied(self._as_read(), made)

    def undoing(self, number: int) -> ReadResult:
        """The reading without one of its corrections, which count from 0."""
        made = [each for at, each in enumerate(self.made) if at != number]
        return self._applied(self._as_read(), made)

    def carried_to(self, read: ReadResult) -> ReadResult:
        """A new reading of the upload, with the same corrections."""
        has_lines = any(isinstance(each, StruckLines) for each in self.made)
        if has_lines and AsRead(read.content).line_count != self.text().as_read.line_count:
            raise InputError(
                "That would move the lines that you struck out, and bring some back. "
                "Undo those corrections first.",
                "file",
            )
        return self._applied(read, self.made) if self.made else read

    def _as_it_stands(self) -> ReadResult:
        item = self._item
        details = {name: self._store.detail(item.id, name) for name in ("meanings", "phrases")}
        content = self._library.content(item)
        return ReadResult(content, item.summary or Summary(), item.language, details)

    def _as_read(self) -> ReadResult:
        if not (stored := self._store.detail(self._item.id, "as_read")):
            return self._as_it_stands()
        summary = self._item.summary or Summary()
        return ReadResult(stored.pop("content"), summary, self._item.language, stored)

    def _applied(self, read: ReadResult, made: Sequence[Correction]) -> ReadResult:
        """The reading with these corrections, and all that is needed to undo them."""
        as_read = {name: read.details.get(name) for name in ("meanings", "phrases")}
        details = {
            "as_read": as_read | {"content": read.content} if made else None,
            "corrections": msgspec.to_builtins(made),
        }
        correct = self._text_after if self._item.kind == "text" else self._list_after
        corrected = correct(read, made)
        return replace(corrected, details={**read.details, **corrected.details, **details})

    def _text_after(self, read: ReadResult, made: Sequence[Correction]) -> ReadResult:
        known = self.text().as_read  # it has already found its words and speeches
        text = _corrected_text(known if known.text == read.content else AsRead(read.content), made)
        content = _words_left(text) if made else read.content
        listed = read.details.get("files") or self._store.detail(self._item.id, "files") or []
        files = [(each["name"], each["words"]) for each in listed if not each["problem"]]
        starts = first_lines(read.content, files) if len(files) > 1 else []
        ends = pairwise([*starts, (text.as_read.line_count + 1, "")])
        left = [(name, word_count(text.kept(first, end - 1))) for (first, name), (end, _) in ends]
        return ReadResult(
            content,
            read.summary.of_text(content),
            read.language,
            {"words_left": left if made else None},
        )

    def _list_after(self, read: ReadResult, made: Sequence[Correction]) -> ReadResult:
        changes = [each for each in made if isinstance(each, ListCorrection)]
        entries, meant = corrected_list(*_entries(read), changes)
        words = [entry for entry in entries if " " not in entry]
        most = self._library.settings.list_words
        if not 0 < len(words) <= most:
            raise InputError(f"A list must keep from 1 to {most:,} words.")
        meanings = {entry: meaning for entry, meaning in meant.items() if " " not in entry}
        phrases = {entry: meant.get(entry, "") for entry in entries if " " in entry}
        summary, details = read.summary.of_list(words, meanings), {"meanings": meanings}
        return ReadResult("\n".join(words), summary, read.language, details | {"phrases": phrases})


def text_in(read: ReadResult) -> CorrectedText:
    """The text of a reading, with the corrections that its details hold."""
    as_read = read.details.get("as_read") or {"content": read.content}
    made = msgspec.convert(read.details.get("corrections") or [], list[Correction])
    return _corrected_text(AsRead(as_read["content"]), made)


def part_of(play: CorrectedText, speaker: str, language: str) -> ReadResult:
    """One speaker's part as a text of its own, without whatever else was struck out."""
    made = [*_without_speeches(play.corrections), OnlySpeeches([speaker])]
    content = _words_left(_corrected_text(play.as_read, made))
    summary = Summary(format="One part of a play").of_text(content)
    return ReadResult(content, summary, language, {"speaker": speaker})


def _without_speeches(made: Sequence[Correction]) -> list[Correction]:
    return [each for each in made if not isinstance(each, OnlySpeeches)]


def _corrected_text(as_read: AsRead, made: Sequence[Correction]) -> CorrectedText:
    return CorrectedText(as_read, [each for each in made if not isinstance(each, ListCorrection)])


def _words_left(text: CorrectedText) -> str:
    if not (content := text.kept()).strip():
        raise InputError("That would leave no words at all. Strike out less, or delete the upload.")
    return content


def _entries(read: ReadResult) -> tuple[list[str], dict[str, str]]:
    meanings, phrases = (read.details.get(name) or {} for name in ("meanings", "phrases"))
    return [*read.content.split("\n"), *phrases], meanings | phrases


def _size_of(text: CorrectedText) -> int:
    return 12 * len(text.as_read.text) + 40 * text.as_read.line_count
