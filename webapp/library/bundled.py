"""The texts and dictionaries that come with Wordwalk, as their two manifests describe them."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from webapp.core.ladders.graph import Graph
from webapp.core.language import Language
from webapp.core.masking import Mask
from webapp.core.reading import Lexicon
from webapp.core.reading.languages import UNKNOWN_LANGUAGE
from webapp.core.words import Word
from webapp.resources import ROOT
from webapp.storage.items import Item

DATA = ROOT / "data"
DEFAULT_TEXT = "alice"
CHAT_TEXT = "chat"
AUTHORS = ["alice", "hamlet", "sonnets", "austen", "blake", "inaugural"]
DEFAULT_DICTIONARY = "english"
DEFAULT_LANGUAGE = "en"


@dataclass(frozen=True)
class Dictionary:
    """One entry of `dictionaries.toml`, which explains the fields."""

    id: str
    title: str
    credit: str
    language: str
    words: str
    tiers: str = ""
    screen: str = ""
    awkward: str = ""
    crude: str = ""
    harmless: Sequence[Word] = ()
    clues: str = ""
    notice: str = ""
    licences: Sequence[str] = ()
    pair: Sequence[Word] = ()
    word: Word = ""
    examples: Sequence[Sequence[Word]] = ()


@cache
def dictionaries() -> Mapping[str, Dictionary]:
    entries = read_toml("dictionary/dictionaries.toml")["dictionary"]
    return {entry["id"]: Dictionary(**entry) for entry in entries}


@cache
def items() -> Mapping[str, Item]:
    """Every bundled text and dictionary, by id."""
    texts = read_toml("texts/texts.toml")["text"]
    listed = [
        *(Item(t["id"], "text", t["title"], t["author"], language=t["language"]) for t in texts),
        *(
            Item(each.id, "dictionary", each.title, each.credit, language=each.language)
            for each in dictionaries().values()
        ),
    ]
    return {item.id: item for item in listed}


def read_toml(name: str) -> dict[str, Any]:
    return tomllib.loads(_read(name))


def read_text(text_id: str) -> str:
    return _read(f"texts/{text_id}.txt")


def read_words(dictionary_id: str) -> list[Word]:
    entry = dictionaries()[dictionary_id]
    return list(_tiers(entry.words)) if entry.words == entry.tiers else _word_list(entry.words)


def build_dictionary(dictionary_id: str) -> Graph:
    entry = dictionaries()[dictionary_id]
    return Graph(read_words(dictionary_id), _tiers(entry.tiers), language(entry.language))


def words_of_length(dictionary_id: str, length: int) -> Graph:
    """One length's part of a dictionary's graph, which is far quicker to build than the whole."""
    entry = dictionaries()[dictionary_id]
    words = (word for word in read_words(dictionary_id) if len(word) == length)
    return Graph(words, _tiers(entry.tiers), language(entry.language))


def licence_files(dictionary_id: str) -> dict[str, str]:
    """The notice and licences that must go with a copy of a dictionary's words, by file name."""
    entry = dictionaries().get(dictionary_id)
    if not (entry and entry.notice):
        return {}
    licences = {name: _read(f"dictionary/{name}") for name in entry.licences}
    return {"NOTICE.txt": entry.notice, **licences}


def dictionary_for(code: str) -> Dictionary | None:
    """The first bundled dictionary in a language, or None if there is none."""
    return next((each for each in dictionaries().values() if each.language == code), None)


def dictionary_or_english(code: str) -> Dictionary:
    """The first bundled dictionary in a language, or else the default one."""
    return dictionary_for(code) or dictionaries()[DEFAULT_DICTIONARY]


def commonness(code: str = DEFAULT_LANGUAGE) -> Mapping[Word, int]:
    """How common each word of a language is, as a SCOWL size. Empty if none is bundled."""
    entry = dictionary_for(code)
    return _tiers(entry.tiers) if entry else {}


def screen(code: str = DEFAULT_LANGUAGE) -> frozenset[Word]:
    """The words that screening takes out of an uploaded list in this language."""
    entry = dictionary_for(code)
    return frozenset(_word_list(entry.screen) if entry else ())


@lru_cache(maxsize=32)
def language(code: str) -> Language:
    """The `Language` for a code. One with no bundled dictionary gets the default one's lists."""
    entry = dictionary_or_english(code)
    awkward = frozenset(_word_list(entry.awkward))
    crude = (
        awkward.union(_word_list(entry.screen), _word_list(entry.crude))
        - _fair_to_show()["neutral"]
    )
    if code == UNKNOWN_LANGUAGE:  # it could be any of them
        crude = crude.union(*(language(each.language).crude for each in dictionaries().values()))
    if entry.language == DEFAULT_LANGUAGE:
        return Language(code, crude, awkward)
    return Language(code, crude, awkward, language(DEFAULT_LANGUAGE).crude - set(entry.harmless))


@lru_cache(maxsize=32)
def mask(codes: frozenset[str]) -> Mask:
    """The mask for a page that shows words of these languages.

    It has the screen of each and the English screen, less their ordinary words. A language that is
    not known could be any of the bundled ones.
    """
    if unknown := codes & {"", UNKNOWN_LANGUAGE}:
        return mask((codes - unknown) | {each.language for each in dictionaries().values()})
    words: set[Word] = set()
    for code in codes:
        entry = dictionary_for(code)
        # The French obscenity "con" is the Spanish for "with".
        own = screen(code).difference(*(commonness(other) for other in codes - {code}))
        words |= (own | screen()).difference(
            _fair_to_show().get(code, ()), entry.harmless if entry else ()
        )
    spared = tuple(phrase.replace("_", " ") for phrase in _fair_to_show()["phrases"])
    return Mask(
        frozenset(words - _fair_to_show()["neutral"] - _fair_to_show()["ordinary"]),
        _fair_to_show()["names"],
        spared,
    )


@cache
def clues(code: str) -> Mapping[Word, str]:
    """The bundled clue for each word of a language that has one."""
    entry = dictionary_for(code)
    lines = _read(f"dictionary/{entry.clues}").splitlines() if entry and entry.clues else []
    return dict(line.split("\t") for line in lines)


@lru_cache(maxsize=32)
def phrases(code: str) -> Mapping[str, str]:
    """A sheet's wording in a language, or else in English. The key `language` says which."""
    by_language = read_toml("clues/phrases.toml")
    spoken = code if code in by_language else DEFAULT_LANGUAGE
    return {**by_language[spoken], "language": spoken}


@cache
def _fair_to_show() -> Mapping[str, frozenset[str]]:
    """The lists of `fair.toml`, which explains them."""
    lists = read_toml("dictionary/fair.toml")
    return {name: frozenset(words.split()) for name, words in lists.items()}


@cache
def _tiers(file: str) -> Mapping[Word, int]:
    """Each word of a file of tiers, with its commonness."""
    text = _read(f"dictionary/{file}") if file else ""
    if file.endswith(".toml"):
        tiers = tomllib.loads(text)["tiers"].items()
        return {word: int(tier) for tier, words in tiers for word in words.split()}
    cells = text.split()
    return dict(zip(cells[::2], map(int, cells[1::2]), strict=True))


def _word_list(file: str) -> list[Word]:
    return _read(f"dictionary/{file}").split() if file else []


def _read(name: str) -> str:
    return (DATA / name).read_text(encoding="utf-8")


@cache
def lexicons() -> Mapping[str, Lexicon]:
    """For each bundled language, what the file reader needs to tell it and to screen it."""
    codes = dict.fromkeys(each.language for each in dictionaries().values())
    return {code: Lexicon(commonness(code), screen(code)) for code in codes}
