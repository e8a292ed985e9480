"""Turn the bytes of an upload into a text or a word list.

1. documents.py tells each file's format and makes a Document of it, which holds text or tables.
   It uses archives.py for zips, decoding.py for text files, and the readers in formats/.
2. tables/ finds rows and columns, and settles which of them to read.
3. texts.py makes a TextReading from the Documents. word_lists.py, with lists/, makes a
   WordListReading.
4. corrections/ applies what the owner then mends by hand, and plays.py finds a play's speeches.

pairs.py reads the pairs of words that a teacher names, and verbatim.py a file that is not cleaned.

A file is either read, with notes on anything doubtful, or refused with an Unreadable that names
the cause. Every guess can be overruled with a FileChoice.
"""

from webapp.core.reading.charsets import ENCODINGS
from webapp.core.reading.documents import one_each
from webapp.core.reading.languages import LANGUAGES, UNKNOWN_LANGUAGE, Lexicon
from webapp.core.reading.model import Choices, FileChoice, ReadingLimits, SourceFile
from webapp.core.reading.refusals import Unreadable
from webapp.core.reading.texts import first_lines, read_pasted, read_text
from webapp.core.reading.word_lists import read_word_list, words_of_text

__all__ = [
    "ENCODINGS",
    "LANGUAGES",
    "UNKNOWN_LANGUAGE",
    "Choices",
    "FileChoice",
    "Lexicon",
    "ReadingLimits",
    "SourceFile",
    "Unreadable",
    "first_lines",
    "one_each",
    "read_pasted",
    "read_text",
    "read_word_list",
    "words_of_text",
]
