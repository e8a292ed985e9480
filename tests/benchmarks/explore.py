"""The hardest pairs and many pairs at once, beside rustworkx, in processor time."""

import gc
import random
import statistics
import time

import numpy as np
import rustworkx

from webapp.core import WordGraph
from webapp.core.ladders.distances import hardest_pairs

ROUNDS = 3
PAIRS = 1000
LISTS = ["cs106b-dictionary.txt", "unsw-english.txt"]
FEWEST_WORDS = 8000


def race(label, goal, ours, theirs):
    """Take turns, and give each side's last answer. Processor time adds up every thread's."""
    seconds, answers = {ours: [], theirs: []}, {}
    for _ in range(ROUNDS):
        for work, times in seconds.items():
            gc.collect()
            began = time.process_time()
            answers[work] = work()
            times.append(time.process_time() - began)
    own, peer = map(statistics.median, seconds.values())
    print(f"{label}: {own:.3f} s; rustworkx {peer:.2f} s, {peer / own:.1f}x (goal: {goal}x)")
    return answers[ours], answers[theirs]


def peer_of(graph):
    """The five-letter words alone, by number, which is rustworkx's best case."""
    number = {word: at for at, word in enumerate(graph.by_length[5])}
    peer = rustworkx.PyGraph()
    peer.add_nodes_from(list(number))
    peer.add_edges_from_no_data(
        [(number[a], number[b]) for a in number for b in graph.neighbors(a) if a < b]
    )
    return peer


def hardest(name, graph, peer):
    ours, matrix = race(
        f"Hardest pairs of {len(peer):,} words, {name}",
        10,
        lambda: hardest_pairs(graph, 5),
        lambda: rustworkx.distance_matrix(peer),
    )
    steps = matrix.max()
    theirs = [(peer[a], peer[b]) for a, b in np.argwhere(matrix == steps).tolist() if a < b]
    assert (ours.steps, ours.pairs) == (steps, theirs)


def ladders(name, graph, peer):
    joined, dice = sorted(max(rustworkx.connected_components(peer), key=len)), random.Random(1)
    pairs = [dice.sample(joined, 2) for _ in range(PAIRS)]
    ours, theirs = race(
        f"All shortest ladders for {PAIRS:,} pairs, {name}",
        15,
        lambda: [list(graph.shortest_ladders(peer[a], peer[b])) for a, b in pairs],
        lambda: [rustworkx.all_shortest_paths(peer, a, b) for a, b in pairs],
    )
    spelled = [sorted([peer[at] for at in path] for path in paths) for paths in theirs]
    assert list(map(sorted, ours)) == spelled


def run(reference):
    for name in LISTS:
        graph = WordGraph((reference / "wordlists" / name).read_text("utf-8").split())
        peer = peer_of(graph)
        assert len(peer) >= FEWEST_WORDS
        hardest(name, graph, peer)
        ladders(name, graph, peer)
