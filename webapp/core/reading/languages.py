"""Tell what language an upload is in, or admit that it cannot be told."""

import re
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass

import regex

from webapp.core.errors import InputError, quoted
from webapp.core.words import Word, normalize

UNKNOWN_LANGUAGE = "und"  # the standard code for "undetermined"
_NAMES = """
    af Afrikaans, sq Albanian, ar Arabic, az Azerbaijani, eu Basque, be Belarusian, bn Bengali,
    bg Bulgarian, ca Catalan, zh Chinese, hr Croatian, cs Czech, da Danish, nl Dutch, en English,
    eo Esperanto, et Estonian, fi Finnish, fr French, de German, el Greek, he Hebrew, hi Hindi,
    hu Hungarian, is Icelandic, id Indonesian, ga Irish, it Italian, ja Japanese, kk Kazakh,
    ko Korean, la Latin, lv Latvian, lt Lithuanian, mk Macedonian, ms Malay, mt Maltese, mi Māori,
    no Norwegian, fa Persian, pl Polish, pt Portuguese, pa Punjabi, ro Romanian, ru Russian,
    gd Scottish Gaelic, sr Serbian, sk Slovak, sl Slovene, so Somali, es Spanish, sw Swahili,
    sv Swedish, tl Tagalog, ta Tamil, th Thai, tr Turkish, uk Ukrainian, ur Urdu, vi Vietnamese,
    cy Welsh, und Another language
"""
LANGUAGES: Mapping[str, str] = dict(re.findall(r"(\w+) ([\w ]+)", _NAMES))

_WORD = regex.compile(r"[\p{L}\p{M}]+")
_SAMPLE_WORDS = 2000
# Neighbouring languages share many short words: "pour", "four" and "tour" are French too.
_SURE_SHARE = 0.8
# A Scrabble list shares some 40% of its words with an everyday dictionary.
_LEAST_SHARE = 0.25
# chardet is unreliable on a short list, unless it has letters as telling as the Turkish ones.
_FEWEST_LETTERS_FOR_CHARDET = 300
_TURKISH_LETTER = re.compile("[ıİğĞşŞ]")


@dataclass(frozen=True)
class Lexicon:
    """What is known of one language: its words, and those that a class should not be shown."""

    words: Container[Word] = ()
    screen: frozenset[Word] = frozenset()


def language_code(typed: str) -> str:
    """Return the code for a language's code or English name.

    >>> language_code("pt-BR"), language_code("turkish")
    ('pt', 'tr')
    """
    wanted = re.split("[-_]", typed.strip().lower())[0]
    for code, name in LANGUAGES.items():
        if wanted in (code, name.lower()):
            return code
    raise InputError(
        f"Wordwalk doesn't know a language called {quoted(typed)}. "
        f"Use a code such as en, fr or tr, or {UNKNOWN_LANGUAGE} for any other language.",
        "language",
    )


def guess_language(sample: str, lexicons: Mapping[str, Lexicon]) -> str:
    """Return the sample's language code, or UNKNOWN_LANGUAGE.

    chardet judges by letters alone, and takes "gato perro casa mesa" for Italian and a list of
    Pokémon for English. So a bundled language is told by its words, and chardet tells the others.
    """
    words = _evenly_spaced(_WORD.findall(sample), _SAMPLE_WORDS)
    if not words:
        return UNKNOWN_LANGUAGE
    shares = {code: _known_share(words, lexicon) for code, lexicon in lexicons.items()}
    best = max(shares, key=shares.__getitem__, default="")
    if best and shares[best] >= _SURE_SHARE:
        return best
    if sum(map(len, words)) < _FEWEST_LETTERS_FOR_CHARDET and not _TURKISH_LETTER.search(sample):
        return UNKNOWN_LANGUAGE
    import chardet

    # chardet judges by the start of what it is given, and a sorted list starts with one letter.
    spread = " ".join(_evenly_spaced(words, 200))
    likeliest = chardet.detect(spread.lower().encode())["language"] or ""
    is_plausible = likeliest in LANGUAGES and shares.get(likeliest, 1) >= _LEAST_SHARE
    return likeliest if is_plausible else UNKNOWN_LANGUAGE


def _evenly_spaced(words: Sequence[str], most: int) -> Sequence[str]:
    return words[:: len(words) // most + 1]


def _known_share(words: Sequence[str], lexicon: Lexicon) -> float:
    folded = map(normalize, words)
    return sum(word in lexicon.words or word in lexicon.screen for word in folded) / len(words)
