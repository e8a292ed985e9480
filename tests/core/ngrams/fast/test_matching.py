import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from webapp.core.ngrams.fast.matching import places_of
from webapp.core.ngrams.index import Index
from webapp.core.ngrams.voice.running_words import RunningWords

runs = st.tuples(st.lists(st.integers(0, 1), min_size=1, max_size=3), st.integers(1, 60))
repetitive = st.lists(runs, max_size=4).map(lambda rs: [w for run, n in rs for w in run * n])


@given(repetitive, st.integers(0, 200), st.integers(1, 80), st.lists(st.integers(0, 1), max_size=1))
def test_every_place_is_found_in_a_text_that_repeats_itself(text, first, length, ending):
    phrase = text[first % (len(text) + 1) :][:length] + ending or [0]
    places = [at for at in range(len(text)) if text[at : at + len(phrase)] == phrase]
    assert places_of(phrase, np.array(text, np.int32)).tolist() == places


def test_a_long_phrase_in_one_repeated_word():
    index = Index("la " * 100_000 + "end")
    assert len(RunningWords(index).occurrences("la " * 20_000).firsts) == 80_001
    firsts, lasts = index.phrases.find(["la"] * 20_000 + ["end", "la"])
    assert (firsts.tolist(), lasts.tolist()) == ([80_000], [0])
