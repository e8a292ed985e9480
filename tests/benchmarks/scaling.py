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
    """The beginning of one real word and the end of another."""
    real = (reference / "wordlists/cs106b-dictionary.txt").read_text("utf-8").split()
    dice, words = random.Random(1), set()
    while len(words) < 200_000 * times:
        first, second = dice.choice(real), dice.choice(real)
        words.add(first[: len(first) // 2] + second[len(second) // 2 :])
    return sorted(words)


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
    return WordGraph(given)


def measure(name, reference, times):
    given, seconds = INPUTS[name](reference, times), []
    for _ in range(3):
        began = time.perf_counter()
        build(given)
        seconds.append(time.perf_counter() - began)
    tracemalloc.start()
    build(given)
    return statistics.median(seconds), tracemalloc.get_traced_memory()[1] / 1e6


def run(reference):
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for name in INPUTS:
            (t1, m1), (t10, m10) = (pool.apply(measure, (name, reference, k)) for k in (1, 10))
            print(
                f"{name}: {t1:.2f} to {t10:.2f} s ({t10 / t1:.1f}x), "
                f"peak {m1:.0f} to {m10:.0f} MB ({m10 / m1:.1f}x)",
                flush=True,
            )
