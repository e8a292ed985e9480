"""The files under data/, read directly."""

import hashlib
import re
import tomllib
import unicodedata
from collections import defaultdict
from pathlib import Path
from string import ascii_lowercase

import networkx
import pytest

DATA = Path(__file__).parents[2] / "data"
TEXT_IDS = ["alice", "hamlet", "sonnets", "austen", "blake", "inaugural", "tiny", "chat"]

# A shared address must keep giving the same result. Add a new file; never change one of these.
FROZEN = {
    "dictionary/words.tsv": "be3d6bfb5c9a1a9dccb669818ad2865eaeee957a080232c3fe1506f2cdc4a809",
    "dictionary/screen.txt": "d631119c45d656e425ded9c1276f88b13c3ce4ce835046d851ac6c923f22c8d4",
    "dictionary/awkward.txt": "b0033fa8a9f2ca066e34d5948f709e5d8632734472fb0dac5d867972efb38b65",
    "dictionary/dozen.txt": "08b08d5da3ca7d07e74deffaac4027141f2426f13ffcefe72e991ab78b923902",
    "dictionary/spanish/words.txt": (
        "dd2b9361db111efa20d306e6bec3932c59eb2bdc4397e7fafb94743e29a72ef9"
    ),
    "dictionary/spanish/tiers.toml": (
        "d67c008a747554f2f10c04d61f25227fc6a7b8a984681361fb7643b512938da3"
    ),
    "dictionary/spanish/screen.txt": (
        "bc9b668425e386a332ca9b967298a94ff4d62f4dbe9ba6e2c588b8ddbf449b04"
    ),
    "dictionary/spanish/awkward.txt": (
        "317912a162ef67afd1e2092433e7b3a06933777f96887e311599592d38105949"
    ),
    "dictionary/french/words.txt": (
        "5c4484a6bb9683c67b9d401ca443d46437449999cfdc273e09c1e8df2ff596b6"
    ),
    "dictionary/french/tiers.toml": (
        "30f6998cdd0e34bc2d5ee151987a6b6f136eb189cbbc79189eaabdbdeaa890f6"
    ),
    "dictionary/french/screen.txt": (
        "15a1a442102db47a1eb1677ddfd1a74b6971f7a8067eac52bfdc666b47e69569"
    ),
    "dictionary/french/awkward.txt": (
        "fa56e9a2220edbd8b6d51a36eddd228051ea4e1d4c991a83f225646301a72f8f"
    ),
    "texts/alice.txt": "fb75844fb1e3f03710900db5316bb83073f787099c2f45ada6d644f5bb6c059f",
    "texts/chat.txt": "e7b0da4dcaecbc89561bd96e66e2638f54d5a0520aed604e7a432d2c8af18bca",
    "texts/hamlet.txt": "138b9e636fc09e2a88d7e79d2e60f9d30200ecd61469155f49d902c2167e0300",
    "texts/sonnets.txt": "d9f4bf89db1d57ef2542d4cedaa5b9391c9943aaa354ffcfeca087cc1017cf01",
    "texts/austen.txt": "6812247d2b5a972c423c03c2d83e27b8f1f72af05f079d3a048bd42d0f454758",
    "texts/blake.txt": "5ee9b300bc517faafcf5f1cb8b851cd5fe937fcb7b5ab3a77421ce351ad9ec2e",
    "texts/inaugural.txt": "272f276eee5ed8a2e8d3e9dbda98650e86a66b6c1a139b62e51f49b0d43dcd48",
    "texts/tiny.txt": "2acde4a0670642e845f0bd7b7a77ddef6bb7ceda170066313613e4c1a119ad22",
}

# These decide only what is proposed or explained, so they may grow.
DISPLAY_ONLY = ["dictionary/crude.txt", "meanings/wordnet.tsv"]
DISPLAY_ONLY += ["clues/inflections.tsv", "clues/hard.txt"]
DISPLAY_ONLY += [f"clues/{language}.tsv" for language in ("english", "spanish", "french")]

# The authors' own words, left as written. data/README.md lists them for teachers.
SCREENED_WORDS_IN_TEXTS = {
    "hamlet": {"ass", "bastard", "cock", "incest", "incestuous", "niggard", "polack", "polacks"}
    | {"whore", "whoreson"},
    "sonnets": {"bastard", "niggard", "niggarding", "sluttish"},
    "austen": {"dick", "fanny", "retarding"},
    "blake": {"cock", "dick", "jew"},
}


def read(path: str) -> str:
    return (DATA / path).read_bytes().decode("utf-8")


@pytest.fixture(scope="module")
def sizes() -> dict[str, int]:
    rows = (line.split("\t") for line in read("dictionary/words.tsv").splitlines())
    return {word: int(size) for word, size in rows}


@pytest.fixture(scope="module")
def screen() -> set[str]:
    return set(read("dictionary/screen.txt").split())


@pytest.mark.parametrize("path", FROZEN)
def test_file_is_unchanged(path: str) -> None:
    assert hashlib.sha256((DATA / path).read_bytes()).hexdigest() == FROZEN[path]


def test_every_text_and_word_list_is_frozen() -> None:
    files = [file for file in DATA.rglob("*.t[xs][tv]") if file.parent.name != "licences"]
    files += DATA.rglob("tiers.toml")
    files = [file for file in files if {"kits", "autograders"}.isdisjoint(file.parts)]
    assert {file.relative_to(DATA).as_posix() for file in files} == {*FROZEN, *DISPLAY_ONLY}


@pytest.mark.parametrize(
    "name",
    [
        *["words.tsv", "screen.txt", "dozen.txt", "awkward.txt", "crude.txt"],
        *["spanish/words.txt", "spanish/screen.txt", "french/words.txt", "french/screen.txt"],
    ],
)
def test_word_list_is_sorted_lower_case_letters(name: str) -> None:
    text = read(f"dictionary/{name}")
    words = [line.partition("\t")[0] for line in text.removesuffix("\n").split("\n")]
    assert words == sorted(set(words))
    assert all(word.isalpha() and word.islower() for word in words)
    assert unicodedata.is_normalized("NFC", text)


def test_dictionary_has_scowl_sizes_up_to_70(sizes: dict[str, int]) -> None:
    assert 114_000 < len(sizes) < 116_000
    assert set(sizes.values()) == {10, 20, 35, 40, 50, 55, 60, 70}
    assert sizes["code"] < sizes["cade"]


@pytest.mark.parametrize(
    "words",
    [
        "car cat chat cheat color colour café",
        "spit welfare gay god fat pot slope organ black white lesbian queer breast sex",
        "spiced spiked titter cocky shatter rapier pubs hoses japes monger shaggy twinkly",
        "assess class cockpit peacock title raccoon grape niggle retardant therapist",
    ],
)
def test_ordinary_words_stay(words: str, sizes: dict[str, int], screen: set[str]) -> None:
    assert set(words.split()) <= sizes.keys()
    assert screen.isdisjoint(words.split())


def test_names_and_abbreviations_are_not_words(sizes: dict[str, int]) -> None:
    assert sizes.keys().isdisjoint(["london", "nasa", "kb", "kcal", "xiv", "q"])


def test_no_screened_word_is_in_the_dictionary(sizes: dict[str, int], screen: set[str]) -> None:
    assert screen.isdisjoint(sizes)


@pytest.mark.parametrize(
    "words",
    [
        "fuck fucks fucked fucking fucker fuckwit",
        "shit shits shat shitting shittier shite",
        "wank wanks wanked wanking wanker wankers",
        "whore whores whored whoring",
        "chink chinks wop wops spic spics spick darky darkies jap japs",
        "fag fags faggot faggots spaz spazzed retard retarded",
    ],
)
def test_screen_has_inflections_and_forms_that_scowl_lacks(words: str, screen: set[str]) -> None:
    assert set(words.split()) <= screen


@pytest.mark.parametrize(
    ("first", "last", "steps", "count"), [("code", "data", 4, 3), ("love", "hate", 3, 3)]
)
def test_classic_ladders(
    first: str, last: str, steps: int, count: int, sizes: dict[str, int]
) -> None:
    graph = networkx.Graph(
        (word, other)
        for word in sizes
        if len(word) == 4
        for i in range(4)
        for letter in ascii_lowercase
        if (other := word[:i] + letter + word[i + 1 :]) in sizes
    )
    ladders = list(networkx.all_shortest_paths(graph, first, last))
    assert (len(ladders[0]) - 1, len(ladders)) == (steps, count)


def test_the_dozen_are_dictionary_words(sizes: dict[str, int]) -> None:
    dozen = read("dictionary/dozen.txt").split()
    assert len(dozen) == 12
    assert set(dozen) <= sizes.keys()


def test_every_text_is_described_in_menu_order() -> None:
    texts = tomllib.loads(read("texts/texts.toml"))["text"]
    assert [text["id"] for text in texts] == TEXT_IDS
    for text in texts:
        assert text.keys() == {"id", "title", "author", "language", "source", "licence"}
        assert all(text.values())


@pytest.mark.parametrize("text_id", TEXT_IDS)
def test_text_holds_only_its_authors_words(text_id: str) -> None:
    text = read(f"texts/{text_id}.txt")
    assert re.findall(r"[^A-Za-z0-9 \n.,;:?!'\"()&—-]", text) == []
    assert re.findall(r"Gutenberg|Etext|--|  |\n\n\n", text) == []
    assert re.findall(r"(?m)^(?:CHAPTER|Chapter|ACT|Scene [IV]|Ham\.|[IVXLC]{2,}$| )", text) == []
    assert [token for token in text.split() if not re.search(r"\w", token)] == []


@pytest.mark.parametrize("text_id", TEXT_IDS)
def test_text_has_no_unexpected_screened_word(text_id: str, screen: set[str]) -> None:
    words = set(re.findall("[a-z]+", read(f"texts/{text_id}.txt").lower()))
    assert words & screen == SCREENED_WORDS_IN_TEXTS.get(text_id, set())


@pytest.mark.parametrize("n", [2, 3])
def test_tiny_text_offers_real_choices(n: int) -> None:
    words = read("texts/tiny.txt").split()
    followers = defaultdict(set)
    for start in range(len(words) - n + 1):
        *prefix, word = words[start : start + n]
        followers[tuple(prefix)].add(word)
    assert sum(len(choices) > 1 for choices in followers.values()) >= 3
