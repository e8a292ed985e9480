"""Scoring beside NLTK, and how often the right author wins."""

import time

from nltk import lm

from tests.core.ngrams.test_scoring import nltk_model
from webapp.core import NGramIndex
from webapp.core.ngrams.scoring import DISCOUNT, context_at
from webapp.library import bundled

FOLDS, PASSAGE_WORDS = 10, 200


def speed():
    words = bundled.read_text("alice").split()
    training, passage = words[:-2000], words[-PASSAGE_WORDS:]
    for n in (2, 3):
        index = NGramIndex.from_text(" ".join(training))
        model = nltk_model(lm.KneserNeyInterpolated, training, n, discount=DISCOUNT)
        index.score("a first use, which builds the table of spellings", n)
        began = time.perf_counter()
        index.score(" ".join(passage), n)
        ours = time.perf_counter() - began
        for at, word in enumerate(passage):
            model.score(word, context_at(passage, at, n))
        theirs = time.perf_counter() - began - ours
        print(f"N = {n}: {ours * 1000:.1f} ms; NLTK {theirs * 1000:,.0f} ms, {theirs / ours:,.0f}x")


def authors():
    """Each tenth of every text is held out in turn, and cut into passages."""
    words = {name: bundled.read_text(name).split() for name in bundled.AUTHORS}
    wins = {name: [] for name in words}
    for fold in range(FOLDS):
        texts, held_out = {}, {}
        for name, whole in words.items():
            first, stop = (len(whole) * edge // FOLDS for edge in (fold, fold + 1))
            texts[name] = NGramIndex.from_text(" ".join(whole[:first] + whole[stop:]))
            held_out[name] = whole[first:stop]
        for name, tenth in held_out.items():
            for at in range(0, len(tenth) - PASSAGE_WORDS + 1, PASSAGE_WORDS):
                ranking = NGramIndex.rank(texts, " ".join(tenth[at : at + PASSAGE_WORDS]))
                wins[name].append(ranking[0][0] == name)
    for name, won in wins.items():
        print(f"{name}: the right text wins {sum(won)} of {len(won)}")


def run(_):
    speed()
    authors()
