import itertools
import random
from collections import Counter

import networkx as nx
import pytest
from hypothesis import given

from tests.core.ladders.samples import dictionaries, model_graph, outside_graph
from webapp.core import WordGraph
from webapp.core.ladders import distances
from webapp.core.ladders.budget import BudgetedGraph, SearchTooLarge
from webapp.core.ladders.distances import farthest_from, hardest_pairs, usual_distance
from webapp.library import bundled
from webapp.settings import Settings


def agrees_with_networkx(words):
    graph, length = WordGraph(words), len(words[0])
    apart = dict(nx.all_pairs_shortest_path_length(model_graph(words)))
    pairs = {(a, b): steps for a in apart for b, steps in apart[a].items() if a < b}
    most = max(pairs.values(), default=0)
    expected = sorted(pair for pair, steps in pairs.items() if steps == most)
    assert hardest_pairs(graph, length) == distances.Hardest(most, len(expected), expected)
    usual = usual_distance(graph, length)
    shares = {steps: count / len(pairs) for steps, count in Counter(pairs.values()).items()}
    assert (usual.shares if usual else {}) == pytest.approx(shares)
    if usual:
        assert (
            usual.sample is None and usual.median == sorted(pairs.values())[(len(pairs) - 1) // 2]
        )
    farthest, own = farthest_from(graph, words[0]), apart[words[0]]
    assert (farthest.steps, farthest.reachable) == (max(own.values()), len(own) - 1)
    assert farthest.words == sorted(word for word in own if 0 < own[word] == farthest.steps)


@given(dictionaries)
def test_small_lists_agree_with_networkx(words):
    agrees_with_networkx(words)


@pytest.mark.parametrize("seed", range(12))
def test_lists_that_need_the_bounds_agree_with_networkx(seed):
    every = list(map("".join, itertools.product("abcde", repeat=5)))
    agrees_with_networkx(random.Random(seed).sample(every, 180 + 25 * seed))


def test_every_hardest_pair_is_counted_though_few_are_listed():
    hardest = hardest_pairs(WordGraph(map("".join, itertools.product("abcdef", repeat=3))), 3, 2)
    assert hardest == distances.Hardest(3, 216 * 125 // 2, [("aaa", "bbb"), ("aaa", "bbc")])


def test_a_sample_says_so_and_is_close(english, monkeypatch):
    sampled = usual_distance(english, 4)
    assert (sampled.sample, sampled.seed) == (256, 1) and sampled == usual_distance(english, 4)
    monkeypatch.setattr(distances, "MOST_MEASURED_EXACTLY", 10_000)
    assert sampled.mean == pytest.approx(usual_distance(english, 4).mean, rel=0.03)


def test_a_long_chain_is_refused_within_the_budget():
    chain = WordGraph(chr(0x4E00 + n // 2) + chr(0x4E00 + (n + 1) // 2) for n in range(2000))
    assert hardest_pairs(chain, 2).steps == 1999
    with pytest.raises(SearchTooLarge):
        hardest_pairs(BudgetedGraph(chain, 100_000), 2)


@pytest.mark.slow
def test_the_largest_bundled_length_is_within_a_pages_budget():
    graph = BudgetedGraph(bundled.build_dictionary("spanish"), 3 * Settings().search_effort)
    assert hardest_pairs(graph, 8).steps == 73


def test_knuths_hardest_pairs(reference):
    hardest = hardest_pairs(outside_graph(reference, "knuth-sgb-words.txt"), 5)
    assert hardest.steps == 29 and ("amigo", "highs") in hardest.pairs
