"""The model solutions are short enough to trust, so the fast engines are held equal to them."""

import subprocess
import sys
from collections import Counter
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from examples import ladder, morphs, writer
from webapp.core import NGramIndex, WordGraph

EXAMPLES = Path(__file__).parents[2] / "examples"
dictionaries = st.sets(st.text("abzé", min_size=1, max_size=4), min_size=1, max_size=60)
texts = st.lists(st.sampled_from(["a", "A", "b,", "c"]), min_size=5, max_size=40)


def run(name, *typed, flags=()):
    command = [sys.executable, "-I", "-S", EXAMPLES / name, *flags]
    lines = "".join(f"{line}\n" for line in typed)
    return subprocess.run(command, input=lines, capture_output=True, text=True, check=True).stdout


@given(dictionaries)
def test_the_same_morphs(words):
    fast = [(word, list(neighbors)) for word, neighbors in WordGraph(words).morphs()]
    assert fast == list(morphs.morphs(words).items())


@given(st.lists(st.text("abzé", min_size=3, max_size=3), min_size=2, max_size=40, unique=True))
def test_the_same_ladders(words):
    start, end = words[:2]
    fast = sorted(WordGraph(words).shortest_ladders(start, end))
    assert sorted(ladder.shortest_ladders(start, end, set(words), every=True)) == fast
    one = list(ladder.shortest_ladders(start, end, set(words), every=False))
    assert len(one) == min(1, len(fast)) and all(each in fast for each in one)


@given(texts, st.integers(2, 5), st.integers(0, 99))
def test_the_same_map_of_prefixes(words, n, seed):
    index, model = NGramIndex.from_text(" ".join(words)), writer.build_model(words, n)
    assert len(index.prefixes(n - 1)) == len(model)
    for prefix, successors in model.items():
        assert index.continuations(prefix) == Counter(successors)
    for passage in (index.generate(n, 20, seed).tokens, writer.write(model, 20)):
        assert len(passage) == 20
        assert all(passage[i] in model[tuple(passage[i - n + 1 : i])] for i in range(n - 1, 20))


def test_the_dialogues_ask_again_and_need_only_the_standard_library(tmp_path):
    file = tmp_path / "words.txt"
    file.write_bytes(b"Cat\r\ncot\r\ncog\r\ndot\r\ndog\r\nemu\r\n")
    assert run("morphs.py", "missing", file).endswith("dot: cot, dog\nemu:\n")
    said = run("ladder.py", file, "CAT", "dog", "cat", "emu", "cat", "x", "", flags=["--all"])
    for part in ("dog dot cot cat\n", "dog cog cot cat\n", "No ladder", "in the dictionary"):
        assert part in said
    said = run("writer.py", "missing", file, 1, "x", 3, 2, 7, 0)
    assert said.count("Type a whole number") == 3 and len(said.split("...")[1].split()) == 7
