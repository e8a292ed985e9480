"""The names that people give to the columns of a word list."""

import re

from webapp.core.reading.lists.collector import bare

_WORD_COLUMNS = {
    *("word", "words", "term", "terms", "vocabulary", "vocab", "spelling", "spellings", "lemma"),
    *("headword", "keyword", "keywords", "entry", "token", "wordlist", "word list"),
    *("spelling word", "spelling words", "vocabulary word", "vocabulary words", "key word"),
    *("mot", "mots", "wort", "wörter", "palabra", "palabras", "parola", "parole", "palavra"),
    *("woord", "ord", "słowo", "slovo", "kelime", "слово", "слова", "λέξη", "单词", "単語", "단어"),
}
_OTHER_COLUMNS = {
    *("count", "frequency", "freq", "rank", "number", "no", "id", "index", "length", "letters"),
    *("definition", "meaning", "translation", "example", "sentence", "synonym", "antonym"),
    *("hint", "clue", "note", "notes", "comment", "comments", "description", "plural", "score"),
    *("pos", "part of speech", "type", "class", "category", "topic", "level", "difficulty"),
    *("week", "unit", "grade", "year", "date", "name", "language", "syllables", "points"),
    *("english", "french", "german", "spanish", "italian", "latin", "russian", "chinese"),
}
_NUMBERING = re.compile(r" ?(?:\d{1,3}|\(s\)?|:)$")


def names_words(cell: str) -> bool:
    """Whether a cell such as 'Word' or 'Term 2' could head a column of words."""
    return _heading(cell) in _WORD_COLUMNS


def names_a_column(cell: str) -> bool:
    return names_words(cell) or _heading(cell) in _OTHER_COLUMNS


def _heading(cell: str) -> str:
    return _NUMBERING.sub("", bare(cell[:100]).replace("_", " "))
