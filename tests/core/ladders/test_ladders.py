import itertools
import json
import math
from unittest import mock

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.core.ladders.samples import model_graph, one_step, outside_graph
from webapp.core import InputError, WordGraph
from webapp.core.ladders.budget import BudgetedGraph, SearchTooLarge
from webapp.core.ladders.changes import Change, change_between
from webapp.core.ladders.fast import neighbor_table
from webapp.core.ladders.graph import Graph
from webapp.core.ladders.morphs import morph_lines, morphs_by_position
from webapp.core.ladders.rules import Rules
from webapp.core.ladders.search import find_ladders
from webapp.core.ladders.solution import advice
from webapp.core.language import Language
from webapp.core.words import letters
from webapp.library.shelves import borrow_commonness

words = st.text("abé", min_size=1, max_size=4)
sized_words = st.dictionaries(words, st.sampled_from([10, 35, 50, 70]), min_size=12, max_size=70)


@given(st.lists(words, max_size=60), words)
def test_neighbors_agree_with_comparing_every_pair(dictionary, outsider):
    graph = WordGraph(dictionary)
    for word in [*dictionary, outsider]:
        assert list(graph.neighbors(word)) == sorted({w for w in dictionary if one_step(word, w)})
    assert sum(graph.link_counts.values()) == model_graph(set(dictionary)).number_of_edges()


@pytest.mark.slow
@pytest.mark.parametrize("rules", list(itertools.product([False, True], repeat=4)), ids=str)
@settings(max_examples=40)
@given(sizes=sized_words, data=st.data())
def test_every_combination_of_rules_agrees_with_networkx(rules, sizes, data):
    avoiding, add_remove, any_ends, everyday = rules
    pool = set(sizes) | (data.draw(st.sets(words, min_size=3, max_size=6)) if any_ends else set())
    pairs = [
        p for p in itertools.permutations(sorted(pool), 2) if add_remove or len(p[0]) == len(p[1])
    ]
    graph = WordGraph(sizes, sizes)
    for start, end in data.draw(st.lists(st.sampled_from(pairs), min_size=3, max_size=3)):
        avoid = data.draw(st.sets(st.sampled_from(sorted(sizes)), max_size=4 * avoiding))
        avoid -= {start, end}
        allowed = {w for w in sizes if sizes[w] <= 35 or not everyday} - avoid | {start, end}
        model = model_graph(allowed, add_remove)
        connected = nx.has_path(model, start, end)
        expected = list(nx.all_shortest_paths(model, start, end)) if connected else []
        expected.sort(key=lambda path: (sorted(map(sizes.get, path[1:-1]), reverse=True), path))

        found = graph.shortest_ladders(
            start, end, avoid=avoid, add_remove=add_remove, any_ends=any_ends, everyday=everyday
        )

        assert list(found) == expected
        assert found.count == len(expected)
        assert found.steps == (len(expected[0]) - 1 if connected else None)
        assert found.through == {w: sum(w in p for p in expected) for p in expected for w in p}
        assert (
            advice.count_reachable(found, end) == len(nx.node_connected_component(model, end)) - 1
        )


def test_ladders_are_counted_and_paged_without_being_listed():
    graph = WordGraph(map("".join, itertools.product("ab", repeat=14)))
    found = graph.shortest_ladders("a" * 14, "b" * 14)
    assert (found.steps, found.count) == (14, math.factorial(14))
    assert next(iter(found)) == ["a" * (14 - i) + "b" * i for i in range(15)]
    assert found.page(found.count - 1, 5) == [["b" * i + "a" * (14 - i) for i in range(15)]]


def test_a_very_long_ladder_needs_no_recursion():
    alphabet = [chr(0x4E00 + i) for i in range(1500)]
    chain = [alphabet[(i + 1) // 2] + alphabet[i // 2] for i in range(2900)]
    assert list(WordGraph(chain).shortest_ladders(chain[0], chain[-1])) == [chain]


@pytest.mark.parametrize("most_links", [0, 6, 1000])
@given(
    dictionary=st.lists(
        st.lists(st.sampled_from(["a", "b", "कि"]), min_size=1, max_size=3).map("".join)
    )
)
def test_morphs_are_alphabetical_across_lengths(most_links, dictionary):
    with mock.patch.object(neighbor_table, "MOST_STORED_LINKS", most_links):
        graph = WordGraph(dictionary)
    different = sorted(set(dictionary))
    assert (list(graph), len(graph)) == (different, len(different))
    assert list(graph.morphs()) == [
        (word, tuple(other for other in different if one_step(letters(word), letters(other))))
        for word in different
    ]


@pytest.mark.parametrize(("others", "borrows"), [(0, True), (6, True), (7, False)])
def test_commonness_is_borrowed_when_a_quarter_of_a_list_is_english(others, borrows):
    english = {"cat": 10, "dog": 20}
    listed = [*english, *("x" * (n + 1) for n in range(others))]
    assert borrow_commonness(listed, english) == (english if borrows else {})


@pytest.mark.parametrize(
    ("dictionary", "start", "end", "ladder"),
    [
        ([" CAT", "cot\r", "", "Cat"], "  Cat ", "COT", ["cat", "cot"]),
        (["an\u0303o", "ajo"], "AÑO", "ajo", ["año", "ajo"]),
        (["кот", "кит", "кил"], "КОТ", "кил", ["кот", "кит", "кил"]),
        (["कम", "काम", "कान"], "कम", "कान", ["कम", "काम", "कान"]),
    ],
)
def test_case_spaces_and_scripts(dictionary, start, end, ladder):
    assert list(WordGraph(dictionary).shortest_ladders(start, end)) == [ladder]


@pytest.mark.parametrize(
    ("start", "end", "rules", "field", "message"),
    [
        (" ", "dog", {}, "from", "start from"),
        ("cat", "", {}, "to", "finish on"),
        ("cat", "goat", {}, "to", "same length"),
        ("cat", "CAT", {}, "to", "different"),
        ("cat", "dgo", {}, "to", "“dgo” is not in the dictionary"),
        ("xxx", "yyy", {}, "from", "Nor is “yyy”"),
        ("cat", "dog", {"avoid": ["Dog"]}, "avoid", "cannot be avoided"),
        ("cat", "dog", {"everyday": True}, "everyday", "everyday ones"),
    ],
)
def test_a_bad_pair_is_named(start, end, rules, field, message):
    with pytest.raises(InputError, match=message) as refusal:
        WordGraph(["cat", "dog", "goat"]).shortest_ladders(start, end, **rules)
    assert refusal.value.field == field


def test_membership_ignores_case_and_spaces_as_neighbors_does():
    graph = WordGraph(["cat", "cot"])
    assert "CAT" in graph and " Cot " in graph and "dog" not in graph and 7 not in graph


def test_turkish_capitals_keep_their_dots():
    graph = Graph(["KIZ", "kış", "kuş", "DİŞ"], {}, Language("tr"))
    assert list(graph) == ["diş", "kuş", "kız", "kış"]
    assert list(find_ladders(graph, "KIZ", "KUŞ")) == [["kız", "kış", "kuş"]]
    assert not find_ladders(graph, "KIZ", "KUŞ", Rules(avoid=frozenset({"KIŞ"})))


def test_accents_may_be_left_out_where_only_one_word_fits():
    words = ["papa", "papá", "árbol", "niño", "célebre", "celebré", "cœur"]
    graph = Graph(words, {}, Language("es"))
    typed = ["papa", "ARBOL", "nino", "celebre", "coeur"]
    assert list(map(graph.spell, typed)) == ["papa", "árbol", "nino", "celebre", "cœur"]
    assert graph.neighbors("papa") == ("papá",) and "arbol" not in graph
    assert Graph(words, {}, Language("en")).spell("arbol") == "arbol"


def test_one_string_is_not_taken_for_a_list_of_letters():
    with pytest.raises(InputError, match="list of words"):
        WordGraph("cat cot")
    with pytest.raises(InputError, match="list of words"):
        WordGraph(["cat", "cot"]).shortest_ladders("cat", "cot", avoid="cog")


def test_commonness_is_read_in_any_case():
    sizes = {"CAT": 10, "COT": 10, "DOT": 10}
    assert WordGraph(sizes, sizes).shortest_ladders("cat", "dot", everyday=True).steps == 2


def test_an_unknown_word_comes_with_near_words():
    with pytest.raises(InputError) as refusal:
        WordGraph(["cat", "dog", "dig", "elephant"]).shortest_ladders("cat", "dgo")
    assert refusal.value.suggestions == ("dog", "dig")


def test_adding_a_letter_of_several_code_points():
    graph = WordGraph(["ab", "ax\u0301b", "ax\u0301by\u0301"])
    assert graph.shortest_ladders("ab", "ax\u0301by\u0301", add_remove=True).steps == 2


def test_a_search_stops_when_its_budget_is_spent():
    graph = WordGraph(map("".join, itertools.product("ab", repeat=8)))
    with pytest.raises(SearchTooLarge, match="500 words"):
        find_ladders(BudgetedGraph(graph, 500), "a" * 8, "b" * 8)


@pytest.mark.parametrize(
    ("before", "after", "change"),
    [
        ("car", "cat", Change("changed", 2, "t")),
        ("cat", "chat", Change("added", 1, "h")),
        ("cats", "cat", Change("removed", 3, "s")),
        ("cat", "cat", None),
        ("cat", "act", None),
        ("a", "abc", None),
    ],
)
def test_change_between(before, after, change):
    assert change_between(before, after) == change


def test_morphs():
    graph = WordGraph(["times", "limes", "dimes", "tides", "aloof"])
    assert morphs_by_position(graph, "times") == [["dimes", "limes"], [], ["tides"], [], []]
    lines = list(morph_lines(graph))
    assert (lines[0], lines[-1]) == ("aloof:\n", "times: dimes, limes, tides\n")


def test_outside_answers(reference):
    course = outside_graph(reference, "cs106b-dictionary.txt")
    for start, end, steps, count in [
        ("code", "data", 4, 3),
        ("work", "play", 6, 34),
        ("sleep", "awake", 8, 5),
        ("angel", "devil", 8, 1),
        ("metal", "azure", None, 0),
    ]:
        found = course.shortest_ladders(start, end)
        assert (found.steps, found.count) == (steps, count)

    found = outside_graph(reference, "knuth-sgb-words.txt").shortest_ladders("chaos", "order")
    assert (found.steps, found.count) == (12, 37)

    unsw = outside_graph(reference, "unsw-english.txt")
    for case in json.loads((reference / "answers/unsw-all-shortest-ladders.json").read_text()):
        assert list(unsw.shortest_ladders(case["start"], case["end"])) == case["ladders"]
