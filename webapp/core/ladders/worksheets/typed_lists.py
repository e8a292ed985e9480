"""Read the words out of what a teacher types or pastes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import regex

from webapp.core.errors import InputError
from webapp.core.ladders.changes import change_between
from webapp.core.ladders.graph import Graph
from webapp.core.word_labels import have_labels, is_label, without_labels
from webapp.core.words import LONGEST_PHRASE, without_excess_accents

LONGEST_TEXT = 20_000

_NUMBERING = regex.compile(r"(?<!\S)\(?\d++(?:[.):]+|(?=\s+\S))")
_SEPARATOR = regex.compile(
    r"(?:[\s,;:/|→⇒>=–—•·*#\"“”«».!?¡¿()…_]|(?<!-)-++(?:>|(?!\S))|(?<!\S)-++)+"
)
_BETWEEN_ENTRIES = regex.compile(r"[,;/|•·\t]")
_ARROW = regex.compile(r"[→⇒]|(?<!<\p{L}{1,5})>")  # <ou> is how schools write a spelling
_SENTENCE = regex.compile(r"[¡¿]?\p{Lu}.*[.!?]")
_LETTER = regex.compile(r"\p{L}")

_PERIOD = (
    "(?:weeks?|wk|years?|term|unit|lesson|list|set|group|grade|stage|level|chapter"
    "|semana|unidad|lección|lista|tema|semaine|unité|leçon|liste|module)"
)
_SUBJECT = "(?:spellings?|vocabulary|vocab|vocabulario|vocabulaire)"
_FILLING = rf"(?:{_PERIOD}|{_SUBJECT}|words|word|and|for|this|week['’]s|autumn|spring|summer|fall)"
_NUMBER = r"\d++[a-z]?\b"
_NUMBER_WORD = "(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
_DATE = r"\d++(?:[./-]\d++){1,2}|\d++(?:st|nd|rd|th)?\ \p{L}++(?:\ \d{4})?"
_LABEL = "(?:name|date|class|score|mark|teacher|nombre|fecha|clase|curso|nom|prénom|classe|note)"
_MOST_HEADINGS_IN_A_LINE = 3
_HEADING = regex.compile(
    rf"""\s*+(?:
        \#.*                                                    # ## Animals
      | (?:{_LABEL}\ ?:?\s*+(?:_{{2,}}+|[.…]{{3,}}+)[\s/\d]*+)++  # Name: ____ Date: ____
      | (?:spelling\ )?pattern:
        (?:[ ,/]*+[\p{{L}}-]{{1,3}}+(?!\p{{L}})){{0,3}}\s*+$     # Spelling pattern: ay, a-e
      | \p{{L}}++\s[^:,]*+: | \p{{L}}++:\s*+$                   # Long a words:
      | words\ (?:with|ending|beginning|starting|containing|that|where|marked)\ [^:]*+$
      | (?:week\ (?:beginning|commencing|ending)|w/[bc])\ (?:{_DATE})
      | (?:red|blue|green|yellow|orange|purple)\ group\s*+$
      | (?:{_FILLING}\b[ :–—-]*+){{0,3}}                        # Year 3 and 4 spellings
        (?:(?:{_PERIOD}|autumn|spring|summer)\ ?{_NUMBER} | (?:week|year|unit)\ {_NUMBER_WORD})
        (?:[ ,/&–—-]*+(?:{_PERIOD}\ ?{_NUMBER}|{_NUMBER}(?![.)])|and\ {_NUMBER})){{0,6}}
        (?:\ {_FILLING}\b){{0,3}} (?=[\s:,.–—-]|$)
      | (?:{_FILLING}\ ){{0,3}} {_SUBJECT} (?:\ {_FILLING}){{0,3}} \s*+(?::|$)
    )""",
    regex.IGNORECASE | regex.VERBOSE,
)
# Between a word and its meaning, as in "el gato: cat", "la maison – house", "la casa .... house" or
# two pasted columns.
_BEFORE_MEANING = regex.compile(r"[:=\t]|\s[-–—]\s|[.…]{4,}+")
_ENDINGS = regex.compile(
    r"""(?<!\p{L}) (?P<word>\p{L}++) (?:
        \( (?P<endings>[^()]{1,30}) \)                         # accident(ally)
      | \ \( (?P<endings>[-–][^()]{1,30}) \)                   # equip (–ped, –ment)
      | (?<=\p{L}{3}) /-? (?P<endings>as?|es?) \b(?![/'’])     # alto/a
      | \ \( (?:[^()]{1,30}\+[^()]{1,30}|[mfnv]\.?|pl|adj) \)  # criticise (critic + ise), agua (f)
      | \ \( pl\.[^()]{0,30} \)                                # luz (pl. luces)
    )""",
    regex.VERBOSE,
)
_ARTICLES = {
    "es": regex.compile(r"\b(?:(?:el|un)\ ?/\ ?)?(?:el|la|los|las|una?)\ (?=\p{L})", regex.I),
    "fr": regex.compile(
        r"\b(?:(?:(?:le|un)\ ?/\ ?)?(?:le|la|les|une?|des|du)\ |l['’])(?=\p{L})",
        regex.I,
    ),
}


class Entry(NamedTuple):
    """A word or a phrase as it was typed, with the meaning that was typed beside it, if any."""

    text: str
    meaning: str = ""


@dataclass(frozen=True)
class TypedList:
    """A list's `lines`, without its `headings` and the `sentences` that speak to its reader.

    In a glossary, each line gives a meaning too.
    """

    lines: list[str]
    headings: list[str]
    sentences: list[str]
    is_glossary: bool


def lines_of(typed: str, field: str) -> list[str]:
    """The lines that are not empty, or an `InputError` if the text is far too long for a sheet."""
    if len(typed) > LONGEST_TEXT:
        raise InputError(
            f"That is over {LONGEST_TEXT:,} characters, far more than a sheet takes. "
            "Paste only the words for this sheet.",
            field,
        )
    return [line.strip() for line in without_excess_accents(typed).splitlines() if line.strip()]


def read_list(graph: Graph, typed: str) -> TypedList:
    """Tell a list's headings from its words, and find out whether the words have meanings."""
    typed_lines = lines_of(typed, "words")
    if have_labels(typed_lines):
        typed_lines = [without_labels(line) for line in typed_lines if not is_label(line)]
    glosses = sum(_is_gloss(graph, line) for line in typed_lines)
    is_glossary = glosses > max(1, len(typed_lines) / 2)
    lines, headings = [], []
    for line in typed_lines:
        for _ in range(_MOST_HEADINGS_IN_A_LINE):
            if not (heading := _HEADING.match(line)) or (is_glossary and _is_gloss(graph, line)):
                break
            headings.append(heading[0])
            line = line[heading.end() :].lstrip(" \t:,.–—-")
        lines.append(line)
    # In "Week 3: the long a sound" above a column of words, the rest of the line is heading too.
    first, below = lines[:1], list(filter(None, lines[1:]))
    is_set_apart = not _is_gloss(graph, lines[0]) if is_glossary else _is_column(below)
    if headings and first != typed_lines[:1] and is_set_apart and _is_subtitle(first[0]):
        headings[0], lines[0] = typed_lines[0], ""
    lines = list(filter(None, lines))
    sentences = [line for line in lines if _is_sentence(graph, line)]
    if is_glossary or len(sentences) == len(lines):
        sentences = []
    return TypedList(
        [line for line in lines if line not in sentences],
        [heading.strip(" #:_") for heading in headings],
        sentences,
        is_glossary,
    )


def entries_in(graph: Graph, lines: Sequence[str], is_glossary: bool) -> list[Entry]:
    """The words and phrases of a list's lines, without numbers, articles or remarks.

    Words with only spaces between them are a phrase if most of the list's entries are single words.
    """
    groups = []
    for line in lines:
        words, meaning = _split_gloss(line) if is_glossary else (line, "")
        groups += [(group, meaning) for group in _groups(graph, words)]
    has_phrases = is_glossary or sum(len(group) == 1 for group, _ in groups) > max(
        1, len(groups) / 2
    )
    return [
        Entry(text, "" if is_label(meaning) else meaning)
        for group, meaning in groups
        for text in ([" ".join(group)] if has_phrases and len(group) <= LONGEST_PHRASE else group)
    ]


def is_same_list(one: str, other: str) -> bool:
    """Whether two typed lists share most of their words, as a list and its correction do."""
    first, second = (set(words_in(each[:LONGEST_TEXT].lower())) for each in (one, other))
    return len(first & second) > len(first | second) / 2


def words_in(line: str) -> list[str]:
    """A line's words, without its numbering and punctuation."""
    return [word for word in _SEPARATOR.split(_NUMBERING.sub(" ", line)) if word]


def split_pair(line: str) -> list[str]:
    """The words of a line such as `cat dog`, `1.cat -> dog`, `Cat to dog.` or `cat-dog`."""
    words = words_in(line)
    if len(words) == 3 and words[1].lower() == "to":
        del words[1]
    return words[0].split("-") if len(words) == 1 else words


def has_arrows(line: str) -> bool:
    return _ARROW.search(line) is not None


def _groups(graph: Graph, line: str) -> Iterator[list[str]]:
    """The words of each stretch of a line between its commas or numbers."""

    def spelled_out(found: regex.Match[str]) -> str:
        word = found["word"]
        endings = words_in(found["endings"] or "")
        stem = word.removesuffix("o") if graph.language.code == "es" else word
        forms = [(stem if end[0] == "a" else word) + end for end in endings]
        return ",".join([word, *filter(graph.__contains__, forms), ""])

    article = _ARTICLES.get(graph.language.code)
    line = _ENDINGS.sub(spelled_out, _NUMBERING.sub(",", line))
    if article:  # "el/la artista" is one entry
        line = article.sub(lambda found: found[0].rpartition("/")[2], line)
    for stretch in (" ".join(words_in(each)) for each in _BETWEEN_ENTRIES.split(line)):
        for each in article.split(stretch) if article and article.match(stretch) else [stretch]:
            if words := [word for word in each.split() if _LETTER.search(word)]:
                yield words


def _split_gloss(line: str) -> tuple[str, str]:
    numbering = _NUMBERING.match(line)
    rest = line[numbering.end() :].strip() if numbering else line.lstrip("-–—•* ")
    words, *meaning = _BEFORE_MEANING.split(rest, maxsplit=1)
    return words, "".join(meaning).strip()


def _is_gloss(graph: Graph, line: str) -> bool:
    """Whether a line is a word and its meaning. "hop – hopping" is two words of the list."""
    left, meaning = _split_gloss(line)
    is_foreign = graph.language.code in _ARTICLES
    if not 0 < len(words_in(left)) <= (LONGEST_PHRASE + 1 if is_foreign else 1):
        return False
    if not meaning.strip("_.… /") or "__" in meaning:  # a line to write on
        return False
    if any(map(str.isdigit, left)) or has_arrows(meaning) or _BEFORE_MEANING.search(meaning):
        return False
    parts = [part.strip(" .") for part in _BETWEEN_ENTRIES.split(meaning)]
    return bool(meaning) and not all(part in graph for part in parts)


def _is_sentence(graph: Graph, line: str) -> bool:
    """Whether a line is a remark such as "Test on Friday!". "¿Cómo te llamas?" is vocabulary."""
    words = words_in(line.lower())
    longest_entry = LONGEST_PHRASE if graph.language.code in _ARTICLES else 2
    if len(words) <= longest_entry or not _SENTENCE.fullmatch(line):
        return False
    is_ladder = all(change_between(*step) for step in pairwise(words))
    is_list = len(_BETWEEN_ENTRIES.findall(line)) >= len(words) / 3
    return not (is_ladder or is_list or has_arrows(line) or _NUMBERING.search(line))


def _is_column(lines: Sequence[str]) -> bool:
    entries = [entry for line in lines for entry in _BETWEEN_ENTRIES.split(line)]
    return sum(len(words_in(entry)) <= 2 for entry in entries) > len(entries) / 2


def _is_subtitle(rest: str) -> bool:
    is_words = _BETWEEN_ENTRIES.search(rest) or has_arrows(rest) or _NUMBERING.search(rest)
    return len(words_in(rest)) > 1 and not is_words
