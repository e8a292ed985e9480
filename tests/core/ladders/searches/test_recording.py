"""A recording replays its search, and the ripple gives every word a place in its ring."""

from collections import deque
from itertools import product
from math import dist

import pytest

from webapp.core.ladders.graph import Graph
from webapp.core.ladders.moves import Moves
from webapp.core.ladders.rules import Rules
from webapp.core.ladders.search import find_ladders, layers_from
from webapp.core.ladders.searches.algorithms import ALGORITHMS, BFS, BOTH
from webapp.core.ladders.searches.comparison import measure
from webapp.core.ladders.searches.narration import narrate
from webapp.core.ladders.searches.recording import Frame, follow, record
from webapp.core.ladders.searches.ripple import lay_out_ripple

WORDS = ["".join(each) for at, each in enumerate(product("abcd", repeat=3)) if at % 5 != 2]
GRAPH = Graph([*WORDS, "xyz", "long"], {})
MOVES = Moves(GRAPH, ("aaa", "ddd"))


def test_the_frames_are_the_assignments_queue_of_stacks():
    recording, queue, used, step = record(BFS, MOVES), deque([["aaa"]]), {"aaa"}, 0
    while (stack := queue.popleft())[-1] != "ddd":
        queue += [[*stack, near] for near in MOVES.neighbors(stack[-1]) if near not in used]
        used.update(MOVES.neighbors(stack[-1]))
        frame = Frame(recording, step := step + 2)
        assert (frame.ladder, list(map(frame.way_to, frame.waiting))) == (stack, list(queue))
    assert (recording.ending_step, recording.ladder) == (step + 2, stack)


@pytest.mark.parametrize("algorithm", ALGORITHMS.values(), ids=list(ALGORITHMS))
@pytest.mark.parametrize("ends", [("aaa", "ddd"), ("aaa", "aab"), ("aaa", "xyz"), ("xyz", "aaa")])
def test_every_step_has_a_sentence_and_the_count_is_compares(algorithm, ends):
    moves = Moves(GRAPH, ends)
    recording = record(algorithm, moves)
    frames = [Frame(recording, step) for step in range(recording.last_step + 1)]
    assert all(map(narrate(recording).sentence, frames))
    assert frames[-1].expanded == measure(algorithm, moves).expanded
    if algorithm is not BOTH:
        fronts = [frames[2 * turn].waiting[0] for turn in range(len(recording.taken))]
        assert fronts == recording.taken


def test_the_sweep_lights_every_shortest_ladder_and_counts_them():
    recording, found = record(BFS, MOVES), find_ladders(GRAPH, "aaa", "ddd")
    assert set(Frame(recording, 10**9).swept) == {word for ladder in found for word in ladder}
    assert recording.ways_to_the_end()["aaa"] == found.count > 1


def test_a_students_search_is_followed_past_words_that_are_not_in_the_list():
    assert follow(["aaa", "???", "long", "ddd", "aaa"], MOVES).expanded == ["aaa", "ddd", "aaa"]


def test_each_ring_lies_outside_the_last_and_the_rules_are_obeyed():
    moves = Moves(GRAPH, ("aaa", "ddd"), Rules(avoid=frozenset({"aab"})))
    places = lay_out_ripple(moves, set(), set()).places
    assert set(places) == {*WORDS, "xyz"} - {"aab"} and len(set(places.values())) == len(places)
    rings = [*layers_from("aaa", moves), {"xyz"}]
    radii = [[dist(places[word], places["aaa"]) for word in ring] for ring in rings]
    assert all(max(radii[at]) < min(radii[at + 1]) for at in range(len(radii) - 1))
