from collections import Counter

import pytest

from webapp.core.ngrams.authors import guess_author
from webapp.core.ngrams.index import Index
from webapp.library import bundled

BOOKS = {name: bundled.read_text(name).split()[1000:] for name in ("alice", "austen", "inaugural")}


def verdicts(sizes):
    """What is said of ten later passages from each book, when the texts have these sizes."""
    texts = {name: Index(" ".join(BOOKS[name][:size]), True) for name, size in sizes.items()}
    found = Counter()
    for name, size in sizes.items():
        for at in range(size, size + 1000, 100):
            guess = guess_author(texts, " ".join(BOOKS[name][at : at + 100]), 2)
            is_right = guess.ranking[0][0] == name
            found["close" if guess.is_close else "length" if guess.won_by_length else is_right] += 1
    return found


@pytest.mark.slow
def test_short_texts_are_mostly_named_and_never_wrongly():
    found = verdicts(dict.fromkeys(BOOKS, 800))
    assert found[True] >= 25 and not found[False]


@pytest.mark.slow
def test_a_win_that_comes_only_from_length_is_doubted():
    found = verdicts({"alice": 150, "austen": 15_000})
    assert found["length"] and found[True] >= 10


def test_a_lead_is_close_if_the_passage_points_both_ways():
    texts = {"owls": Index("owls hoot at night " * 5), "bees": Index("bees hum at noon " * 6)}
    assert guess_author(texts, "owls hoot bees hum owls hoot bees hum", 2).is_close
    assert not guess_author(texts, "owls hoot at night owls hoot", 2).is_close
