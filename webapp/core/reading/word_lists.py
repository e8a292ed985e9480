"""Read files, or a text, as the words of a dictionary."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice

import regex

from webapp.core.errors import quoted
from webapp.core.reading import strange_letters
from webapp.core.reading.budget import too_much_text, utf8_size
from webapp.core.reading.cleaning import clean, without_dittos
from webapp.core.reading.documents import Upload, cleaned, open_upload
from webapp.core.reading.entries import ARTICLES_NOTE, have_articles, without_article
from webapp.core.reading.languages import LANGUAGES, UNKNOWN_LANGUAGE, Lexicon, guess_language
from webapp.core.reading.list_lines import split_lazily, without_fences
from webapp.core.reading.lists import hunspell, trimming, typed
from webapp.core.reading.lists.collector import Collector
from webapp.core.reading.model import (
    Choices,
    Document,
    Entry,
    FileChoice,
    ReadingLimits,
    SourceFile,
    WordListReading,
)
from webapp.core.reading.refusals import quoted_name
from webapp.core.reading.tables import delimited, records, word_columns
from webapp.core.reading.tables.headings import names_words
from webapp.core.reading.tables.layouts import SAMPLE_ROWS, choose_layouts, no_table
from webapp.core.words import Word, normalize

_TEXT_SAMPLE = 100_000  # characters
_LANGUAGE_SAMPLE = 100_000  # entries: the start of a sorted list is too much alike to judge by
_RUN = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}\u200c\u200d]*+"
_WORD_IN_TEXT = regex.compile(rf"{_RUN}(?:['’\-·]{_RUN})*+")
_UNSPACED_SCRIPT = regex.compile(r"[\p{Han}\p{Hiragana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]{8}")
_UNSPACED = (
    "Some of this text has no spaces between its words, so whole phrases were taken as words."
)


def read_word_list(
    files: Sequence[SourceFile],
    limits: ReadingLimits,
    choices: Choices | None = None,
    lexicons: Mapping[str, Lexicon] | None = None,
    screened: bool = False,
) -> WordListReading:
    r"""Return the files as one list, without slurs if `screened`. Raises Unreadable.

    >>> table = SourceFile("pets.csv", b"Word,Count\nCat,3\ndog,5\n")
    >>> read_word_list([table], ReadingLimits()).words
    ('cat', 'dog')
    """
    choices, lexicons = choices or Choices(), lexicons or {}
    upload = open_upload(files, limits, choices, _with_entries, as_list=True)
    language = choices.language
    if not language:
        upload, sample = _peek(upload)
        language = guess_language(sample, lexicons)
    subject = quoted_name(files[0].name) if len(files) == 1 else "This upload"
    return _collect(subject, upload, limits, language, lexicons if screened else None)


def words_of_text(
    text: str,
    limits: ReadingLimits,
    language: str = "",
    lexicons: Mapping[str, Lexicon] | None = None,
    screened: bool = False,
) -> WordListReading:
    """Return a text's distinct words, in the order they first appear. Raises Unreadable.

    >>> words_of_text("To be, or not to be?", ReadingLimits()).words
    ('to', 'be', 'or', 'not')
    """
    if utf8_size(text) > limits.text_bytes:
        raise too_much_text("This text", limits)
    lexicons = lexicons or {}
    language = language or guess_language(text[:_TEXT_SAMPLE], lexicons)
    notes = (_UNSPACED,) if _UNSPACED_SCRIPT.search(text[:_TEXT_SAMPLE]) else ()
    entries = _distinct_words(clean(text), language)
    upload = Upload([Document("", "", "Words of a text", notes=notes, entries=entries)])
    return _collect("This text", upload, limits, language, lexicons if screened else None)


def _collect(
    subject: str,
    upload: Upload,
    limits: ReadingLimits,
    language: str,
    screens: Mapping[str, Lexicon] | None,
) -> WordListReading:
    """Return the reading that the upload's entries make. `subject` names it in a refusal."""
    screen, notes = (frozenset[Word](), ()) if screens is None else _screen(language, screens)
    collector = Collector(subject, limits, language, screen)
    counts = [collector.add_all(each.name, each.entries) for each in upload.documents]
    words = collector.words()
    return WordListReading(
        words=words,
        meanings=collector.meanings,
        phrases=collector.phrases,
        screened=bool(screen),
        format=upload.format,
        language=language,
        encoding=upload.encoding,
        notes=(*notes, *upload.notes, *strange_letters.notes_on_list(words, language)),
        files=upload.files(counts),
        skipped=collector.skip_log.by_reason(),
        skipped_entries=collector.skip_log.entries,
    )


def _screen(
    language: str, lexicons: Mapping[str, Lexicon]
) -> tuple[frozenset[Word], tuple[str, ...]]:
    """Return the words to leave out, and a note if the list's language has no screen."""
    if screen := lexicons.get(language, Lexicon()).screen:
        return screen, ()
    if language == UNKNOWN_LANGUAGE and (english := lexicons.get("en", Lexicon()).screen):
        return english, (
            "Wordwalk has no word screen for a language that it does not know, "
            "so it looked for English slurs and obscenities only.",
        )
    return frozenset(), (
        f"Wordwalk has no word screen for {LANGUAGES[language]}, so this list was not screened. "
        "Read it through before a class sees it.",
    )


def _distinct_words(text: str, language: str) -> Iterator[Entry]:
    """Yield each word of the text once, with the line where it first appears."""
    tokens_seen, words_seen = set(), set()
    for row, line in enumerate(split_lazily(text, "\n"), 1):
        for token in split_lazily(line, " "):
            if token not in tokens_seen:
                tokens_seen.add(token)
                for found in _WORD_IN_TEXT.findall(token):
                    if (word := normalize(found, language)) not in words_seen:
                        words_seen.add(word)
                        yield Entry(row, word)


def _with_entries(document: Document, choice: FileChoice) -> Document:
    """Return the document with its `entries`, read as a Hunspell file, a table or a typed list."""
    document = cleaned(document)
    text = without_fences(document.text)
    # A document's rows are its paragraphs, which have empty lines between them.
    is_plain = document.format == "Plain text"
    document = replace(document, text=text if is_plain else text.replace("\n\n", "\n"))
    if hunspell.is_affix_file(document):
        note = "A spelling dictionary's rules (.aff) were left out: its words are in the .dic."
        return replace(document, notes=(*document.notes, note))
    if hunspell.is_dictionary(document) and not records.is_json(document):
        notes, entries = (*document.notes, hunspell.NOTE), hunspell.entries(document)
        return replace(document, format=hunspell.FORMAT, notes=notes, entries=entries)
    document, titles = trimming.without_lines(document, document.titles)
    if not records.is_json(document):
        document = trimming.without_labels(document)
    found = _with_tables(document, choice)
    document = found if is_plain else replace(found, format=document.format)
    if document.tables:
        document = replace(document, tables=list(map(trimming.without_titles, document.tables)))
        document, layouts = choose_layouts(document, choice, word_columns)
        return _without_articles(document, chain(titles, *map(word_columns.entries, layouts)))
    if choice.needs_table:
        raise no_table(document.name)
    document = replace(document, text=without_dittos(document.text))
    document, headings = trimming.without_lines(document, document.headings)
    entries, notes = typed.read(document.text)
    document = replace(document, notes=document.notes + notes)
    return _without_articles(document, chain(titles, headings, entries))


def _with_tables(document: Document, choice: FileChoice) -> Document:
    """Return the document with `tables` if it is JSON, flashcards or a list with columns."""
    if document.tables:
        return document
    if records.is_json(document):
        return replace(document, text="", format=records.FORMAT, tables=records.tables(document))
    if table := delimited.anki_table(document.text):
        return replace(document, format=delimited.ANKI_FORMAT, tables=[table])
    cards = delimited.one_line_of_cards(document.text)
    if table := cards or delimited.table_in_list(document, choice.needs_table):
        return replace(document, format=delimited.FORMAT, tables=[table])
    return document


def _without_articles(document: Document, entries: Iterator[Entry]) -> Document:
    """Return the document with these entries, less any articles such as 'el' and 'la'.

    It gets a note if its first entry could also be a heading.
    """
    start = list(islice(entries, SAMPLE_ROWS))
    rest: Iterable[Entry] = chain(start, entries)
    sample, notes = [entry.text for entry in start if not entry.skip_reason], []
    if sample and not start[0].skip_reason and names_words(sample[0]):
        notes.append(
            f"The first entry, {quoted(sample[0].strip())}, was kept as a word. "
            "If it is a heading, delete it or put # before it."
        )
    if have_articles(sample):
        notes.append(ARTICLES_NOTE)
        rest = (e if e.skip_reason else e._replace(text=without_article(e.text)) for e in rest)
    return replace(document, entries=rest, notes=(*notes, *document.notes))


def _peek(upload: Upload) -> tuple[Upload, str]:
    """Return the upload and a sample of its entries. The entries sampled are put back."""
    parts, sample = [], []
    for part in upload.parts:
        if isinstance(part, Document):
            entries = iter(part.entries)
            start = list(islice(entries, _LANGUAGE_SAMPLE // len(upload.parts)))
            sample += [entry.text[:100] for entry in start if not entry.skip_reason]
            part = replace(part, entries=chain(start, entries))
        parts.append(part)
    return Upload(parts), " ".join(sample)
