"""The bundled clues, WordNet's senses, and the Spanish and French dictionaries."""

import gzip
import re

import pytest

from webapp.core.ladders.game.puzzles import make_puzzles
from webapp.core.ladders.graph import BEGINNER_SIZE
from webapp.core.ladders.worksheets.clues import fit_clue
from webapp.core.ladders.worksheets.exercises import make_worksheet
from webapp.core.words import without_accents
from webapp.library import bundled, meanings
from webapp.library.clues import for_sheets
from webapp.library.shelves import Library, graph_of_list
from webapp.settings import Settings


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    return Library(Settings(data_dir=tmp_path_factory.mktemp("data")))


@pytest.fixture(scope="module")
def clues(library):
    return for_sheets(library, bundled.items()["english"])


def english_words(lengths, largest_size):
    sizes = bundled.commonness().items()
    return [word for word, size in sizes if len(word) in lengths and size <= largest_size]


def test_nearly_all_the_commonest_short_words_have_a_clue(clues):
    commonest = set(english_words(range(3, 6), 20)) - bundled.language("en").crude
    assert len(commonest & clues.written.keys()) >= 1800
    assert sum(bool(clues.clue(word)) for word in commonest) >= 0.88 * len(commonest)
    assert "birthday" in clues.clue("cake")


@pytest.mark.parametrize("code", ["en", "es", "fr"])
def test_no_clue_holds_its_answer_its_stem_or_a_crude_word(code):
    words = set(bundled.read_words(bundled.dictionary_for(code).id))
    for word, clue in bundled.clues(code).items():
        # The dictionaries lack names, contractions, phrases, lone letters and long inflections.
        may_be_missing = not (word.isalpha() and word.islower() and 1 < len(word) < 8)
        assert (word in words or may_be_missing or word == "maths") and len(clue) <= 60, word
        assert len(word) < 3 or without_accents(word) not in without_accents(clue.lower()), word
        assert fit_clue(word, clue) == clue, word
        assert not bundled.language("en").is_crude(clue), word


@pytest.mark.parametrize(
    ("word", "base", "remark"),
    [
        ("hoping", "hope", "ending in -ing"),
        ("hopping", "hop", "ending in -ing"),
        ("riding", "ride", "ending in -ing"),
        ("biting", "bite", "ending in -ing"),
        ("begged", "beg", "ending in -ed"),
        ("factories", "factory", "more than one"),
    ],
)
def test_a_form_gets_the_clue_of_its_real_base(clues, word, base, remark):
    assert clues.clue(word) == f"{clues.clue(base)} ({remark})"


def test_a_lookalike_or_another_part_of_speech_gets_no_borrowed_clue(clues):
    assert [clues.clue(word) for word in ("singed", "whiling", "funner", "ducked")] == [""] * 4
    for word, lookalike in [("caring", "car"), ("evening", "even"), ("shining", "shin")]:
        assert clues.clue(word) and clues.clue(lookalike) not in clues.clue(word)


def test_nine_in_ten_everyday_words_have_a_meaning(clues):
    everyday = english_words(range(3, 7), 35)
    assert sum(bool(meanings.senses(word)) for word in everyday) >= 0.9 * len(everyday)


@pytest.mark.parametrize(
    ("word", "base"), [("ran", "run"), ("geese", "goose"), ("hoped", "hope"), ("hopped", "hop")]
)
def test_inflections_are_followed(word, base):
    assert {sense.base for sense in meanings.senses(word)} == {base}


def test_the_commonest_sense_comes_first():
    assert meanings.senses("next")[0].definition.startswith("immediately following")
    assert meanings.senses("previous")[0].definition.startswith("just preceding")


def test_no_definition_is_cut_short():
    said = [sense.definition for sense in meanings.senses("job")]
    assert 'a workplace; as in the expression "on the job"' in said
    for line in (bundled.DATA / "meanings/wordnet.tsv").read_text("utf-8").splitlines():
        assert line.count("(") == line.count(")") and line.count('"') % 2 == 0
        assert not line.endswith(("as in", "e.g.", "in the phrase", "in the expression"))


def test_the_look_up_finds_the_ends_of_the_file_and_nothing_beyond():
    lines = (bundled.DATA / "meanings/wordnet.tsv").read_text("utf-8").splitlines()
    assert all(meanings.senses(line.split("\t")[0]) for line in (lines[0], lines[-1]))
    assert [meanings.senses(word) for word in ("", "\0", "chi\tne", "zzzz", "猫")] == [[]] * 5


def test_crude_senses_are_left_out():
    for word in [
        "screw",
        "come",
        "bang",
        "beaver",
        "fairy",
        "frog",
        "cow",
        "soap",
        "tart",
        "balls",
        "spade",
    ]:
        said = " ".join(sense.definition for sense in meanings.senses(word))
        assert said and not re.search(
            "sex|offensive|slur|genital|orgasm|prostitute|French|woman|street name", said
        )


def test_meanings_add_under_five_megabytes():
    files = [*bundled.DATA.glob("meanings/*.tsv"), *bundled.DATA.glob("clues/**/*.*")]
    assert 0 < sum(len(gzip.compress(file.read_bytes(), 1)) for file in files) < 5_000_000


@pytest.mark.parametrize(
    ("name", "ordinary", "screened"),
    [
        ("spanish", "casa casas tiene niño mamá me viola", "puta putas mierda coño joder jodes"),
        ("french", "chat chats suis cœur papa violent fous", "pute putes merde con chie salope"),
    ],
)
def test_the_screen_takes_crude_words_and_their_forms(name, ordinary, screened):
    words = set(bundled.read_words(name))
    assert words >= set(ordinary.split()) and words.isdisjoint(screened.split())
    assert bundled.screen(bundled.dictionaries()[name].language) >= set(screened.split())


@pytest.mark.parametrize("name", ["spanish", "french"])
@pytest.mark.parametrize("length", [3, 4, 5])
def test_easy_puzzles_keep_to_a_beginners_words(library, name, length):
    graph = library.graph(bundled.items()[name])
    for seed in range(5):
        puzzles = make_puzzles(graph, length, "easy", seed, 8)
        words = {word for puzzle in puzzles for word in puzzle.ladder(0)}
        assert len(puzzles) >= 5 and {graph.commonness(word) for word in words} == {BEGINNER_SIZE}
        assert words <= bundled.clues(graph.language.code).keys()


def test_warming_up_builds_no_other_language(tmp_path, monkeypatch):
    built, build = [], bundled.build_dictionary
    monkeypatch.setattr(
        bundled, "build_dictionary", lambda name: built.append(name) or build("dozen")
    )
    for slow_part in ("index", "perplexities"):
        monkeypatch.setattr(Library, slow_part, lambda *_: None)
    Library(Settings(data_dir=tmp_path)).build_bundled()
    assert built == ["english", "dozen"]


def test_a_spanish_list_with_no_language_gets_no_crude_word_in_a_key():
    graph = graph_of_list(
        "pata\nputa\nruta\nrata\nniño\ncasa\nperro\nqueso\nleche\nhuevo\nlibro", "und"
    )
    assert "puta" in graph.language.crude
    assert make_worksheet(graph, ["ruta pata"]).exercises[0].answer == ["ruta", "rata", "pata"]
