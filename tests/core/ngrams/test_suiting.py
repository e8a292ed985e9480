import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.poems import CITY, SEA
from webapp.core.ngrams.explanations.origins import main_quotation
from webapp.core.ngrams.index import Index
from webapp.core.ngrams.model import Model, Source
from webapp.core.ngrams.suiting import choice_share, suited_to
from webapp.library import bundled

PROSE = " ".join(bundled.read_text("austen").split()[:900])


def suited(text, characters=False):
    return suited_to(Index(text, characters))


@given(st.lists(st.sampled_from("abc"), min_size=4, max_size=30), st.integers(1, 4))
def test_the_share_of_choices_is_that_of_counting_each_place(tokens, n):
    index = Index(" ".join(tokens))
    contexts = [index.tokens_at(place, n - 1) for place in range(len(tokens))]
    choices = sum(len(index.continuations(context)) > 1 for context in contexts)
    assert choice_share(index, n) == pytest.approx(choices / len(tokens))


@pytest.mark.parametrize(
    ("text", "n"),
    [
        (SEA, 2),
        (PROSE, 2),
        (SEA * 20, 2),
        (bundled.read_text("alice"), 3),
        ("no word here comes twice", 2),
        ("one", 1),
    ],
    ids=["poems", "an essay", "copies add no choices", "a book", "no choices", "one word"],
)
def test_n_is_the_largest_with_real_choices(text, n):
    assert suited(text).n == n


def test_characters_need_a_larger_n():
    assert suited(PROSE, characters=True).n > 3


@pytest.mark.parametrize("text", [SEA, CITY, SEA.replace("\n\n", "\n").replace("\n", "\n\n")])
def test_poems_are_verse(text):
    assert suited(text).is_verse


@pytest.mark.parametrize("width", [45, 60, 72, 100, 10_000])
def test_wrapped_prose_is_not_verse(width):
    paragraphs = textwrap.wrap(PROSE, 500)
    assert not suited("\n\n".join(textwrap.fill(each, width) for each in paragraphs)).is_verse


@pytest.mark.parametrize(("before", "copied"), [(0, 20), (20, 20), (9, 25), (0, 40), (10, 19)])
def test_a_quotation_counts_once_it_is_half_of_the_passage(before, copied):
    words = [f"w{number}" for number in range(200)]
    passage = words[190:150:-1]
    passage[before : before + copied] = words[:copied]
    model = Model([Source(Index(" ".join(words)))], 2)
    assert main_quotation(model, passage) == (copied if copied >= 20 else 0)
