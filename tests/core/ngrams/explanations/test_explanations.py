import csv
import itertools
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.core.ngrams.test_index import index_of, plain_map, texts
from webapp.core import InputError, NGramIndex
from webapp.core.dice import Dice
from webapp.core.ngrams.explanations.by_hand import HandWriter
from webapp.core.ngrams.explanations.comparison import compare
from webapp.core.ngrams.explanations.diagram import draw_chain
from webapp.core.ngrams.explanations.explain import explain, occurrences, odds_after
from webapp.core.ngrams.explanations.origins import is_quotation, trace_origins
from webapp.core.ngrams.explanations.prefix_map import PrefixMap
from webapp.core.ngrams.model import Model, Source
from webapp.core.ngrams.writer import Request, write
from webapp.library import bundled

mixes = st.lists(texts, min_size=1, max_size=2)


def model_of(text, n):
    return Model([Source(NGramIndex.from_text(text))], n)


def occurs(part, whole):
    return f" {' '.join(part)} " in f" {' '.join(whole)} "


@given(mixes, st.integers(1, 5), st.sampled_from([0.5, 1, 3]))
def test_probabilities_equal_brute_force_counts(mix, n, temperature):
    n = min(n, *map(len, mix))
    sources = [Source(index_of(tokens), weight) for weight, tokens in enumerate(mix, 1)]
    model, maps = Model(sources, n, temperature), [plain_map(tokens, n) for tokens in mix]
    for context in list(maps[0]):
        counts, weights = Counter(), Counter()
        for source, following in zip(sources, maps, strict=True):
            for token in following[context]:
                counts[token] += 1
                weights[token] += source.weight / len(source.index)
        tempered = {token: weight ** (1 / temperature) for token, weight in weights.items()}
        candidates = odds_after(model, context, 99).candidates
        assert {c.token: c.count for c in candidates} == counts
        assert {c.token: c.probability for c in candidates} == pytest.approx(
            {token: weight / sum(tempered.values()) for token, weight in tempered.items()}
        )


@given(mixes, st.integers(1, 30), st.integers(0, 99))
def test_every_run_is_in_the_source_at_the_place_shown(mix, n, seed):
    n = min(n, *map(len, mix))
    model = Model([Source(index_of(tokens)) for tokens in mix], n)
    passage = write(model, Request(100), seed)
    origins = trace_origins(model, passage)

    copied = [mix[s.source][s.place : s.place + len(s)] for s in origins.runs]
    assert list(itertools.chain(*copied)) == passage.tokens
    assert origins.longest_run == max(map(len, copied))
    longer = origins.longest_run + 1
    for start in range(100 - longer + 1):
        assert not any(occurs(passage.tokens[start : start + longer], text) for text in mix)

    maps = [plain_map(tokens, n) for tokens in mix]
    contexts = [tuple(passage.tokens[at - n + 1 : at]) for at in range(n - 1, 100)]
    choices = [len({t for following in maps for t in following[c]}) > 1 for c in contexts]
    assert origins.choice_share == sum(choices) / len(choices)


def test_a_word_of_the_users_own_has_no_source():
    model = model_of("a b c", 2)
    runs = trace_origins(model, write(model, Request(3, "zebra a"), 1)).runs
    assert [(s.start, s.stop, s.source) for s in runs] == [(0, 1, None), (1, 3, 0)]


def test_a_quotation_is_noticed_even_round_the_ring():
    model = model_of("a b c a d", 2)
    assert is_quotation(model, list("cadabcad"))
    assert not is_quotation(model, list("abcab"))


def test_a_word_is_explained_by_its_context_and_its_places():
    model = model_of("the cat sat\nthe cat ran\nthe cat sat down", 3)
    passage = write(model, Request(4, "the cat"), 2)
    runs = trace_origins(model, passage).runs
    assert explain(model, passage, runs, 1).odds is None
    explanation = explain(model, passage, runs, 2)
    assert explanation.odds.context == ("the", "cat")
    assert [(c.token, c.count) for c in explanation.odds.candidates] == [("sat", 2), ("ran", 1)]
    assert {(s.token, s.line) for s in explanation.examples} == {
        ("sat", 1),
        ("ran", 2),
        ("sat", 3),
    }


def test_building_by_hand_replays_from_its_picks():
    model = model_of("a b a c a b", 2)
    writer = HandWriter(model, 1, "a", [1, 0])
    assert writer.tokens == ["a", "c", "a"]
    writer.roll(Dice(4))
    assert HandWriter(model, 1, "a", writer.picks).tokens == writer.tokens
    with pytest.raises(InputError, match="from 0 to 1"):
        HandWriter(model, 1, "a", [2])


@given(texts, st.integers(1, 5), st.sampled_from(["common", "choice", "a-z"]))
def test_the_map_is_the_dict_of_lists(tokens, n, order):
    n = min(n, len(tokens))
    model, expected = Model([Source(index_of(tokens))], n), plain_map(tokens, n)
    entries = PrefixMap(model, order=order).page(0, 999)
    assert len(entries) == len(expected)
    for entry in entries:
        assert dict(entry.following) == Counter(expected[tuple(entry.prefix)])
    saved = list(csv.reader("".join(PrefixMap(model, order=order).csv_chunks()).splitlines()))[1:]
    assert [(row[0], row[1], int(row[2]), float(row[3])) for row in saved] == [
        (" ".join(e.prefix), token, count, pytest.approx(count / e.occurrences, rel=1e-3))
        for e in entries
        for token, count in sorted(e.following, key=lambda pair: (pair[0].lower(), pair[0]))
    ]
    key = {
        "common": lambda entry: -entry.occurrences,
        "choice": lambda entry: -len(entry.following),
        "a-z": lambda entry: "".join(entry.prefix[:1]).lower(),
    }[order]
    assert entries == sorted(entries, key=key)
    if n > 1 and "b" in tokens:
        found = {tuple(entry.prefix) for entry in PrefixMap(model, "b").page(0, 999)}
        assert found == {prefix for prefix in expected if {"b", "B"} & set(prefix)}


def test_the_csv_keeps_formulas_as_text():
    chunks = PrefixMap(model_of('=SUM(A1) +1 -2 @me say,"hi"', 2)).csv_chunks()
    rows = list(csv.reader("".join(chunks).splitlines()))[1:]
    cells = {"'=SUM(A1)", "'+1", "'-2", "'@me", 'say,"hi"'}
    assert {row[0] for row in rows} == {row[1] for row in rows} == cells


def test_a_tiny_text_is_drawn_whole_and_a_large_one_is_not():
    diagram = draw_chain(model_of("a a b a c", 2))
    assert [(s.label, s.has_choice) for s in diagram.states] == [("a", 1), ("b", 0), ("c", 0)]
    assert sorted(arrow.label for arrow in diagram.arrows) == ["", "", "1/3", "1/3", "1/3"]
    assert draw_chain(model_of(" ".join(map(str, range(99))), 2)) is None


def test_choice_falls_and_copying_rises_with_n():
    samples = compare(NGramIndex.from_text(bundled.read_text("alice")), seed=1)
    assert [sample.n for sample in samples] == [1, 2, 3, 4, 5, 6]
    assert (samples[0].choice_share, samples[0].copied_share) == (1, 0)
    assert samples[-1].choice_share < 0.1 and samples[-1].copied_share > 0.9
    assert [copied for _, copied in samples[0].pieces].count(True) == 0
    assert samples[-1].pieces[0][1]


@given(texts, st.integers(1, 4), st.integers(0, 99))
def test_a_words_own_place_is_the_first_example(tokens, n, seed):
    model = Model([Source(index_of(tokens))], min(n, len(tokens)))
    passage = write(model, Request(12), seed)
    runs = trace_origins(model, passage).runs
    places = [run.place + offset for run in runs for offset in range(len(run))]
    assert [explain(model, passage, runs, at).examples[0].place for at in range(12)] == places


def test_an_example_shows_the_rings_join_and_the_lines_around_it():
    (seen,) = occurrences(model_of("a b\n\nc d\ne", 4), ("d", "e", "a"), "b", 3)
    assert (seen.before, seen.join, seen.after) == (["a", "b", "c"], 2, ["c", "d", "e"])
    assert seen.lines_around() == [(1, "a b"), (3, "c d"), (4, "e")]


@pytest.mark.parametrize(
    ("search", "prefixes"),
    [
        ("yorick", {"poor Yorick!—I", "Yorick!—I knew"}),
        ("i knew", {"Yorick!—I knew"}),
        ("poor yorick i", {"poor Yorick!—I"}),
        ("natasha", {"knew Natásha", "Natásha poor"}),
        ("!", {"poor Yorick!—I", "Yorick!—I knew"}),
    ],
)
def test_the_map_finds_words_inside_tokens(search, prefixes):
    entries = PrefixMap(model_of("poor Yorick!—I knew Natásha", 3), search).page(0, 9)
    assert {" ".join(entry.prefix) for entry in entries} == prefixes


def test_the_diagrams_labels_keep_apart():
    spots = [
        a.label_at for a in draw_chain(model_of(bundled.read_text("tiny"), 2)).arrows if a.label
    ]
    for (x1, y1), (x2, y2) in itertools.combinations(spots, 2):
        assert abs(x1 - x2) > 32 or abs(y1 - y2) > 16
