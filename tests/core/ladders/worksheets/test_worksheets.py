from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.core.ladders.samples import DOZEN
from webapp.core.ladders.changes import change_between
from webapp.core.ladders.graph import Graph
from webapp.core.ladders.rules import CLASSIC, Rules
from webapp.core.ladders.worksheets.clues import Clues, Sense, fit_clue
from webapp.core.ladders.worksheets.exercises import MOST_PAIRS, make_worksheet
from webapp.core.ladders.worksheets.fillers import fillers_within
from webapp.core.ladders.worksheets.linking import link_words
from webapp.core.ladders.worksheets.typed_lists import entries_in, read_list, split_pair
from webapp.core.ladders.worksheets.word_lists import worksheet_of_words
from webapp.core.language import Language

SMALL = Graph(["cat", "cot", "dot", "dog", "hat", "hot", "coat", "sky"], {})
NO_CLUES = Clues(), fillers_within(SMALL, Clues(), set())
WORDS = st.lists(st.text("abc", min_size=2, max_size=4), min_size=1, max_size=40, unique=True)


@given(WORDS, st.integers(1, 12), st.booleans())
def test_linked_ladders_are_legal_and_leave_out_only_words_that_lead_nowhere(words, count, resizes):
    graph, listed = Graph(words, {}), words[:count]

    def is_step(a, b):
        change = change_between(a, b)
        return bool(change) and (resizes or change.kind == "changed")

    linked = link_words(graph, listed, Rules(add_remove=resizes), graph)
    for ladder in linked.ladders:
        assert all(is_step(a, b) for a, b in pairwise(ladder))
        assert 1 < len(ladder) == len(set(ladder)) and set(ladder) <= set(words)
    used = {word for ladder in linked.ladders for word in ladder}
    assert set(listed) - used == set(linked.unused)
    for word in linked.unused:
        near = {other for other in words if is_step(word, other)}
        assert near.isdisjoint(listed)
        assert {far for far in words for each in near if is_step(each, far)} <= near | {word}


@pytest.mark.parametrize("line", ["1.cat dog", "Cat to dog.", "(2) cat, dog!", "- cat - dog"])
def test_numbered_and_punctuated_pairs(line):
    assert [word.lower() for word in split_pair(line)] == ["cat", "dog"]


@pytest.mark.parametrize(
    "typed",
    ["hat cat coat", "hat\ncat\ncoat", "Week 3: Hat -> cat -> coat.", "1. hat 2. cat 3. coat"],
)
def test_a_chain_is_taken_as_it_stands(typed):
    sheet = worksheet_of_words(SMALL, typed, CLASSIC, *NO_CLUES)
    assert [each.answer for each in sheet.exercises] == [["hat", "cat", "coat"]]


def test_a_chain_with_arrows_may_break_the_rules_but_the_teacher_is_told():
    (chain,) = worksheet_of_words(SMALL, "cat > act > ace", CLASSIC, *NO_CLUES).exercises
    assert chain.answer == ["cat", "act", "ace"]
    assert "cat to act is not one step" in chain.warning and "“ace” is not in" in chain.warning


def test_only_a_word_to_avoid_is_left_out():
    rules = Rules(avoid=frozenset({"HAT"}))
    sheet = worksheet_of_words(SMALL, "cat, dog, sky, zzz, hat, cat", rules, *NO_CLUES)
    assert [each.answer for each in sheet.exercises] == [["cat", "cot", "dot", "dog"]]
    assert dict(sheet.left_out) == {"hat": "It is a word to avoid."}
    assert sheet.gaps == ["cat", "sky", "zzz"]
    assert sheet.notes[1] == "Check the spelling of “zzz”."
    assert "repeats" in sheet.notes[0]


@pytest.mark.parametrize(
    ("word", "text", "clue"),
    [
        ("cat", "Cats catch mice; a CAT purrs", "___ catch mice; a ___ purrs"),
        ("hop", "hopping, not a shop", "___, not a shop"),
        ("cried", "did cry", "did ___"),
        ("rain", "a raincoat keeps it off", "a ___ keeps it off"),
        ("café", "cafe", ""),
        ("猫", "小猫咪", "小___咪"),
    ],
)
def test_a_clue_never_holds_its_answer(word, text, clue):
    assert fit_clue(word, text) == clue


def test_a_lists_own_meaning_comes_first_and_a_definition_is_never_a_clue():
    senses = [Sense("cot", "noun", "a cot for a finger"), Sense("cot", "noun", "a bed; a crib")]
    clues = Clues({"cat": "Tiddles"}, {"cat": "A pet", "dog": "It barks"}, {}, lambda word: senses)
    assert [clues.clue(word) for word in ("cat", "dog", "cot")] == ["Tiddles", "It barks", ""]


def test_fillers_have_clues_and_are_not_hard():
    def ladders(clued, hard):
        clues = Clues(written=dict.fromkeys(clued.split(), "A clue"))
        fillers = fillers_within(SMALL, clues, hard)
        sheet = worksheet_of_words(SMALL, "cat, dot", CLASSIC, clues, fillers)
        return [each.answer for each in sheet.exercises], sheet.gaps

    assert ladders("cot hat hot", set()) == ([["hat", "cat", "cot", "dot"]], [])
    assert ladders("hat hot", set()) == ([["cat", "hat", "hot", "dot"]], ["cat"])
    assert ladders("cot sky", {"cot"}) == ([], ["cat", "dot"])


@pytest.mark.parametrize(
    ("code", "typed", "entries"),
    [
        ("en", "Week 3\nsky\ndog", "sky|dog"),
        ("en", "Week 3 sky dog", "sky|dog"),
        ("en", "Term 2, Week 3: sky, dog", "sky|dog"),
        ("en", "Year 3 and 4 spellings\n1. sky\n2. dog", "sky|dog"),
        ("en", "Week 3 - the long a sound\nsky\ndog", "sky|dog"),
        ("en", "Spelling list\nsky\ndog", "sky|dog"),
        ("en", "week\nyear\nlist", "week|year|list"),
        ("en", "1. week 2. year 3. sky", "week|year|sky"),
        ("en", "cat(s), hot (–ter), dog (d + og), sky*", "cat|cats|hot|hotter|dog|sky"),
        ("en", "sky n. A1\ndog n., v. B1", "sky|dog"),
        ("en", "sky - A1\ndog - B1", "sky|dog"),
        ("en", "sky, ice cream, dog", "sky|ice cream|dog"),
        ("en", "hot - hotter\ncat - cats", "hot|hotter|cat|cats"),
        ("en", "sky: it is blue\ndog - it barks", "sky=it is blue|dog=it barks"),
        ("es", "## Pets\n- El oso: bear\n- el/la artista\tartist", "oso=bear|artista=artist"),
        ("es", "el oso la vaca, alto/a, el", "oso|vaca|alto|alta|el"),
        ("fr", "la maison\nl’école\nla salle de bain", "maison|école|salle de bain"),
    ],
)
def test_lists_as_teachers_write_them(code, typed, entries):
    graph = Graph([*SMALL, "cats", "hotter", "alta"], {}, Language(code))
    read = read_list(graph, typed)
    found = entries_in(graph, read.lines, read.is_glossary)
    assert "|".join("=".join(filter(None, entry)) for entry in found) == entries


@pytest.mark.parametrize(
    "line",
    ["cat dog", "cat,dog", "cat\tdog", "1. cat -> dog", "cat → dog", "- cat to dog", "cat-dog"],
)
def test_pairs_as_people_type_them(line):
    assert split_pair(line) == ["cat", "dog"]


def test_a_bad_pair_is_named_and_the_rest_go_on():
    sheet = make_worksheet(DOZEN, ["cat dog", "", "cat", "cat zzz", "Hot Bag"])
    assert [(e.answer[0], e.answer[-1]) for e in sheet.exercises] == [
        ("cat", "dog"),
        ("hot", "bag"),
    ]
    assert [line for line, _ in sheet.left_out] == ["cat", "cat zzz"]
    long = make_worksheet(DOZEN, ["cat dog"] * MOST_PAIRS + ["hot bag"])
    assert (len(long.exercises), long.left_out[0][0]) == (MOST_PAIRS, "hot bag")
