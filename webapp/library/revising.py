"""Store a change to an upload. The lists and parts that were made from a text change with it.

So a name that is struck out of a text is left nowhere that students can see.
"""

from collections.abc import Iterator
from functools import cache

from webapp.core.errors import InputError, quoted
from webapp.core.reading import Choices
from webapp.core.reading.corrections.finding import AsRead
from webapp.core.reading.corrections.texts import StruckWords
from webapp.core.reading.summary import ReadResult
from webapp.library import bundled
from webapp.library.corrections import Correction, Corrections, part_of, text_in
from webapp.library.shelves import Library
from webapp.running.reader import Job, Reader
from webapp.storage.items import Item


def revise(library: Library, item: Item, read: ReadResult, by: Correction | None = None) -> None:
    """Store an upload's new reading, and those of all that was made from it, or else none."""
    with Reader(library.settings, bundled.lexicons) as reader:
        revised = [(item, read), *_made_again(library, reader, item, read)]
    library.store.replace_contents(revised)
    for each, new in revised:
        if _needs_new_title(each, by):
            library.store.rename(each.id, new.summary.opening)


def _made_again(
    library: Library, reader: Reader, text: Item, read: ReadResult
) -> Iterator[tuple[Item, ReadResult]]:
    """Each upload that was made from the text, or from one of its parts, with its new reading."""
    store = library.store

    # A whole class may have made the same list, and the text is read for it only once.
    @cache
    def word_list(language: str, screened: bool) -> ReadResult:
        choices = Choices(language=language)
        job = Job("dictionary", prose=read.content, choices=choices, screened=screened)
        return reader.run_job(job)

    play = cache(lambda: text_in(read))
    for item in store.made_from(text.id):
        try:
            if item.kind == "text":
                fresh = part_of(play(), store.detail(item.id, "speaker"), item.language)
            else:
                fresh = word_list(item.language, store.detail(item.id, "choices")["screened"])
            corrected = Corrections(library, item).carried_to(fresh)
        except InputError as error:
            if item.owner != text.owner:
                continue  # somebody else's list must not keep an owner from correcting a text
            raise InputError(
                f"Nothing was changed, because {quoted(item.name)} was made from this text and "
                f"would change with it. {error}"
            ) from error
        yield item, corrected
        if item.kind == "text":
            yield from _made_again(library, reader, item, corrected)


def _needs_new_title(item: Item, by: Correction | None) -> bool:
    """Whether the title, which students see, is the upload's old opening or has a struck word."""
    is_its_opening = bool(item.summary and item.name == item.summary.opening)
    return is_its_opening or (isinstance(by, StruckWords) and any(by.spans(AsRead(item.name))))
