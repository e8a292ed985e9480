"""Bytes of an upload -> a text or a word list.

    bytes --documents.py--> a text, or tables --texts.py-------> TextReading
          (decoding.py, formats/)   (tables/) --word_lists.py--> WordListReading
                                                (lists/)

A file is never misread in silence: it is read, with notes on anything doubtful, or it is refused
with an Unreadable that names the cause. Every guess can be overruled with a Choice.
"""

from webapp.core.reading.charsets import ENCODINGS
from webapp.core.reading.documents import one_each
from webapp.core.reading.languages import LANGUAGES, UNKNOWN_LANGUAGE, Lexicon
from webapp.core.reading.model import (
    Choice,
    Choices,
    ReadingLimits,
    Skipped,
    SourceFile,
    TextReading,
    WordListReading,
)
from webapp.core.reading.refusals import Unreadable
from webapp.core.reading.texts import read_pasted, read_text
from webapp.core.reading.word_lists import read_word_list, words_of_text

__all__ = [
    "ENCODINGS",
    "LANGUAGES",
    "UNKNOWN_LANGUAGE",
    "Choice",
    "Choices",
    "Lexicon",
    "ReadingLimits",
    "Skipped",
    "SourceFile",
    "TextReading",
    "Unreadable",
    "WordListReading",
    "one_each",
    "read_pasted",
    "read_text",
    "read_word_list",
    "words_of_text",
]
