from itertools import product
from math import dist
from statistics import fmean

from webapp.core.ladders.graph import Graph
from webapp.core.ladders.moves import moves_for
from webapp.core.ladders.rules import Rules
from webapp.core.ladders.searches.ripple import lay_out_ripple

WORDS = ["".join(letters) for letters in product("abcde", repeat=4)]
MOVES = moves_for(Graph(WORDS, {}), "aaaa", "bbbb", Rules())
PLACES = lay_out_ripple(MOVES, set(), set()).places


def test_every_shortest_ladder_runs_to_the_right_of_the_start():
    on_a_ladder = [word for word in WORDS if set(word) == {"a", "b"}]
    assert all(PLACES["aaaa"][0] < PLACES[word][0] < PLACES["bbbb"][0] for word in on_a_ladder)
    assert len({PLACES[word] for word in on_a_ladder}) == 14


def test_words_stand_further_from_the_end_word_as_they_are_more_steps_from_it():
    def how_far(steps):
        words = [word for word in WORDS if 4 - word.count("b") == steps]
        return fmean(dist(PLACES[word], PLACES["bbbb"]) for word in words)

    assert how_far(1) < how_far(2) < how_far(3) < how_far(4)
