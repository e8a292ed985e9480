import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nltk import lm

from tests.core.ngrams.test_index import index_of, pieces
from webapp.core import InputError, NGramIndex
from webapp.core.ngrams.counts import Counts
from webapp.core.ngrams.explanations.held_out import perplexity_by_n
from webapp.core.ngrams.explanations.surprise import evidence, surprises
from webapp.core.ngrams.scoring import DISCOUNT, SMOOTHINGS, Estimator, context_at
from webapp.library import bundled

passages = st.lists(st.sampled_from(["a", "b", "B", "c.", "é", "zzz"]), min_size=1, max_size=8)


def nltk_model(kind, tokens, n, **options):
    """NLTK's model of the text read as a ring."""
    ring = tokens * (n + 1)
    model = kind(n, **options)
    ngrams = [tuple(ring[at : at + k]) for k in range(1, n + 1) for at in range(len(tokens))]
    model.fit([ngrams], tokens)
    return model


@pytest.mark.parametrize("smoothing", SMOOTHINGS)
@given(tokens=pieces, context=passages, n=st.integers(1, 5))
def test_probabilities_sum_to_one_over_the_vocabulary(smoothing, tokens, context, n):
    counts = Counts(index_of(tokens))
    context = context_at(context, len(context), n)
    estimator = Estimator.alone(counts, n)
    total = sum(estimator.probability(context, t, smoothing) for t in {*tokens, "any other"})
    is_undefined = smoothing == "none" and not counts.of(context)
    assert total == pytest.approx(0 if is_undefined else 1, abs=1e-12)


@pytest.mark.parametrize(("smoothing", "kind"), [("none", lm.MLE), ("add-one", lm.Laplace)])
@given(tokens=pieces, passage=passages, n=st.integers(1, 4))
def test_counting_agrees_with_nltk(smoothing, kind, tokens, passage, n):
    score, model = (
        index_of(tokens).score(" ".join(passage), n, smoothing),
        nltk_model(kind, tokens, n),
    )
    read = score.model_tokens
    theirs = [model.score(token, context_at(read, at, n)) for at, token in enumerate(read)]
    assert score.probabilities == pytest.approx(theirs, abs=1e-9)


@settings(max_examples=150)
@given(tokens=pieces, passage=passages, n=st.integers(2, 4))
def test_kneser_ney_agrees_with_nltk(tokens, passage, n):
    """NLTK stops at continuation counts, which gives an unknown word zero. Using those as our
    background makes the two definitions the same."""
    model = nltk_model(lm.KneserNeyInterpolated, tokens, n, discount=DISCOUNT)
    counts = Counts(index_of(tokens))
    types, pairs = counts.distinct_after(()), counts.distinct_around(())

    def background(token):
        return (token in tokens) / types

    ours = Estimator(counts, n, types, background)
    assert pairs == sum(len(following) for following in model.counts[2].values())
    for at, token in enumerate(passage):
        context = context_at(passage, at, n)
        theirs = model.score(token, context)
        assert ours.probability(context, token, "kneser-ney") == pytest.approx(theirs, abs=1e-9)


def test_a_hand_sized_example():
    index = NGramIndex.from_text("a b a c")
    assert index.score("a b", 2, "none").probabilities == [1 / 2, 1 / 2]
    assert index.score("a b", 2, "none").perplexity == pytest.approx(2)
    assert index.score("b c", 2, "none").perplexity == math.inf
    assert index.score("b c", 2, "add-one").probabilities == [2 / 8, 1 / 5]
    last = surprises(index, index.score("A, b"), 2)[-1]
    assert (last.context, last.together, last.context_count, last.shade) == (("a",), 1, 2, 0)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [([" \n"], "no words"), (["a", 0], "N must be"), (["a", 2, "lots"], "smoothing must be")],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(InputError, match=message):
        NGramIndex.from_text("a b").score(*arguments)


def test_a_short_text_is_not_outranked_for_being_short():
    words = {name: bundled.read_text(name).split() for name in ("blake", "austen", "tiny")}
    held_out = {name: " ".join(words[name][-200:]) for name in ("blake", "austen")}
    texts = {name: NGramIndex.from_text(" ".join(w[:-200] or w)) for name, w in words.items()}
    for name, passage in held_out.items():
        (winner, best), (_, second), _ = NGramIndex.rank(texts, passage)
        assert winner == name and evidence(best, second)
    unknown = NGramIndex.rank(texts, "zzz qqq")
    assert len({score.perplexity for _, score in unknown}) == 1


def test_learning_turns_into_memorising():
    curve = perplexity_by_n(NGramIndex.from_text(bundled.read_text("alice")), 6)
    assert curve[1].held_out < curve[0].held_out and curve[-1].held_out > 100
    assert curve[-1].seen < 5 < curve[1].seen


def test_a_word_is_found_without_its_accents_and_inside_a_token():
    score = NGramIndex.from_text("Natásha knew Yorick!—I think").score("natasha knew yorick")
    assert score.model_tokens == ["Natásha", "knew", "Yorick!—I"]


def test_a_pile_of_accents_is_cut_short_before_it_is_sorted():
    (token,) = NGramIndex.from_text("a b").score("x" + "\u0301\u0316" * 500).tokens
    assert len(token) == 31
