"""Time and peak memory at one size and at ten times that size, each in a fresh process."""

import itertools
import multiprocessing
import random
import statistics
import string
import time
import tracemalloc

from webapp.core import NGramIndex, WordGraph


def novel(reference):
    return (reference / "texts/war-and-peace.txt").read_text("utf-8")


def shuffled_novel(reference, times):
    lines, dice = novel(reference).splitlines(), random.Random(1)
    return "\n".join(line for _ in range(times) for line in dice.sample(lines, len(lines)))


def english_like_words(reference, times):
    """The beginning of one real word and the end of another, in no order."""
    real = (reference / "wordlists/cs106b-dictionary.txt").read_text("utf-8").split()
    dice, words = random.Random(1), set()
    while len(words) < 200_000 * times:
        first, second = dice.choice(real), dice.choice(real)
        words.add(first[: len(first) // 2] + second[len(second) // 2 :])
    return dice.sample(sorted(words), len(words))


def dense_words(_, times):
    every = itertools.product(string.ascii_lowercase, repeat=5)
    return list(map("".join, itertools.islice(every, 200_000 * times)))


INPUTS = {
    "novel, its lines shuffled (3.4 and 34 MB)": shuffled_novel,
    "novel, repeated whole": lambda reference, times: novel(reference) * times + " end",
    "one word repeated": lambda _, times: "word " * 680_000 * times + "end",
    "English-like list (0.2 and 2 million)": english_like_words,
    "every string of five letters": dense_words,
}


def build(given):
    if isinstance(given, str):
        return NGramIndex.from_text(given).generate(3, 40, 1)
    graph = WordGraph(given)
    # A length's links are spelt out on first use, so ask for a ladder where there are most.
    busiest = graph.by_length[max(graph.link_counts, key=graph.link_counts.get)]
    start = next(filter(graph.neighbors, busiest))
    return graph.shortest_ladders(start, graph.neighbors(start)[0])


def median_seconds(work, given):
    seconds = []
    for _ in range(5):
        began = time.perf_counter()
        work(given)
        seconds.append(time.perf_counter() - began)
    return statistics.median(seconds)


def plain_dict(given):
    """A yardstick that is linear on paper, to show what the processor's caches add."""
    return dict.fromkeys((given if isinstance(given, str) else " ".join(given)).split())


def measure(name, reference, times):
    given = INPUTS[name](reference, times)
    seconds, yardstick = median_seconds(build, given), median_seconds(plain_dict, given)
    tracemalloc.start()
    build(given)
    return seconds, tracemalloc.get_traced_memory()[1] / 1e6, yardstick


def run(reference):
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for name in INPUTS:
            small, large = (pool.apply(measure, (name, reference, k)) for k in (1, 10))
            time_grew, peak_grew, dict_grew = (b / a for a, b in zip(small, large, strict=True))
            print(
                f"{name}: {large[0]:.1f} s ({time_grew:.1f}x), peak {large[1]:.0f} MB "
                f"({peak_grew:.1f}x); a plain dict of its words {dict_grew:.1f}x",
                flush=True,
            )
