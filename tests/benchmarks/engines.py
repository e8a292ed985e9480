"""The two engines beside their peers, on the same input in the same run."""

import gc
import itertools
import random
import statistics
import time
import tracemalloc
from collections import Counter, defaultdict

import igraph
import markovify
import networkx
import rustworkx

from webapp.core import NGramIndex, WordGraph

ROUNDS = 5
PAIRS_A_ROUND = 100


def race(label, goal, ours, **peers):
    """Take turns, so that a slow spell of the machine hits every side. Each gets its round."""
    seconds = defaultdict(list)
    for number in range(ROUNDS):
        for name, work in {"ours": ours, **peers}.items():
            gc.collect()
            began = time.perf_counter()
            result = work(number)
            seconds[name].append(time.perf_counter() - began)
            del result
    median = {name: statistics.median(times) for name, times in seconds.items()}
    print(f"{label}: {median['ours'] * 1000:,.1f} ms (goal: {goal}x)")
    for name in peers:
        print(f"    {name}: {median[name] * 1000:,.1f} ms, {median[name] / median['ours']:.1f}x")


def morphs_by_buckets(words):
    buckets = defaultdict(list)
    for word in words:
        for at in range(len(word)):
            buckets[f"{word[:at]}_{word[at + 1 :]}"].append(word)
    morphs = {word: [] for word in words}
    for bucket in buckets.values():
        if len(bucket) > 1:
            for word, other in itertools.permutations(bucket, 2):
                morphs[word].append(other)
    return morphs


def graph_building(words):
    assert dict(WordGraph(words).morphs()) == {
        word: tuple(sorted(others)) for word, others in morphs_by_buckets(words).items()
    }
    race(
        "Graph and every 1-morphs set",
        5,
        lambda _: dict(WordGraph(words).morphs()),
        buckets=lambda _: morphs_by_buckets(words),
    )


def ladders(words):
    """The peers get the five-letter words alone, by number, which is their best case."""
    graph = WordGraph(words)
    five = graph.by_length[5]
    number = {word: at for at, word in enumerate(five)}
    edges = [(number[a], number[b]) for a in five for b in graph.neighbors(a) if a < b]
    rust = rustworkx.PyGraph()
    rust.add_nodes_from(five)
    rust.add_edges_from_no_data(edges)
    plain, compiled = networkx.Graph(edges), igraph.Graph(edges)
    connected, dice = sorted(max(rustworkx.connected_components(rust), key=len)), random.Random(1)
    rounds = [[dice.sample(connected, 2) for _ in range(PAIRS_A_ROUND)] for _ in range(ROUNDS)]
    solvers = {
        "ours": lambda a, b: list(graph.shortest_ladders(five[a], five[b])),
        "rustworkx": lambda a, b: rustworkx.all_shortest_paths(rust, a, b),
        "igraph": lambda a, b: compiled.get_all_shortest_paths(a, b),
        "networkx": lambda a, b: list(networkx.all_shortest_paths(plain, a, b)),
    }
    answers = defaultdict(list)

    def timed(name):
        return lambda at: answers[name].extend(solvers[name](*pair) for pair in rounds[at])

    race(f"All shortest ladders, {PAIRS_A_ROUND} pairs", 3, **{n: timed(n) for n in solvers})
    ours = [sorted([number[w] for w in path] for path in paths) for paths in answers.pop("ours")]
    assert all(
        ours == [sorted(map(list, paths)) for paths in theirs] for theirs in answers.values()
    )


def bytes_kept(build):
    gc.collect()
    tracemalloc.start()
    kept = build()
    gc.collect()
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    del kept
    return size


def writing(text):
    def our_first_passage(_=0):
        index = NGramIndex.from_text(text)
        return index, index.generate(3, 40, 1).text

    def their_first_passage(state_size=2):
        model = markovify.Text(text, state_size=state_size)
        return model, model.make_sentence(test_output=False)

    race("Text to first passage", 5, our_first_passage, markovify=lambda _: their_first_passage())
    ours, theirs = bytes_kept(our_first_passage), bytes_kept(their_first_passage)
    print(f"Memory kept: {ours / 1e6:.1f} MB (goal: 0.25)")
    print(f"    markovify: {theirs / 1e6:.1f} MB, {ours / theirs:.2f}")

    index, _ = our_first_passage()
    race(
        "First passage at a new N",
        50,
        lambda at: index.generate(4 + at, 40, 1).text,
        markovify=lambda at: their_first_passage(3 + at),
    )

    chain = markovify.Chain([text.split()], 2)
    # Given the same tokens, the two models must agree everywhere but at the ring's join.
    for state in random.Random(1).sample(sorted(chain.model), 5000):
        if "___" not in str([state, chain.model[state]]):
            assert Counter(index.continuations(state)) == Counter(chain.model[state])
    compiled = markovify.Text(text, state_size=2).chain.compile()

    def their_long_passage(_):
        words = []
        while len(words) < 10_000:
            words += compiled.walk()
        return " ".join(words)

    index.generate(3, 40, 1)
    race(
        "10,000 words",
        1.5,
        lambda at: index.generate(3, 10_000, at).text,
        markovify=their_long_passage,
    )


def run(reference):
    words = (reference / "wordlists/cs106b-dictionary.txt").read_text("utf-8").split()
    ladders(words)
    graph_building(words)
    del words
    writing((reference / "texts/war-and-peace.txt").read_text("utf-8"))
