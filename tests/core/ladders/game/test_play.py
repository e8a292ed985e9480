import pytest

from tests.core.ladders.samples import DOZEN
from webapp.core import InputError, WordGraph
from webapp.core.ladders.game.play import Game, Hint
from webapp.core.ladders.rules import Rules


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("", "Type a word"),
        ("cats", "has 4 letters, and you need 3"),
        ("CAT", "already on"),
        ("dog", "changes 3 letters"),
        ("cax", "not in the dictionary"),
    ],
)
def test_a_refused_move_says_why(move, reason):
    game = Game(DOZEN, "cat", "dog", [])
    with pytest.raises(InputError, match=reason):
        game.move(move)
    assert game.ladder == ["cat"]


def test_hints_lead_home_from_a_detour():
    game = Game(DOZEN, "cat", "dog", ["bat", "bag", "big"])
    assert game.hint() == Hint(steps_left=2, position=1, word="bog")
    game.move("bog")
    game.move(game.hint().word)
    assert (game.won, game.par, len(game.moves)) == (True, 3, 5)


@pytest.mark.parametrize(
    ("rules", "move", "reason"),
    [
        (Rules(avoid=frozenset({"COT"})), "cot", "word to avoid"),
        (Rules(everyday=True), "kat", "rare word"),
        (Rules(add_remove=True), "cost", "one letter added or removed"),
    ],
)
def test_a_game_keeps_to_its_rules(english, rules, move, reason):
    with pytest.raises(InputError, match=reason):
        Game(english, "cat", "dog", [move], rules)


def test_a_game_may_add_and_remove_letters(english):
    game = Game(english, "car", "cheat", ["cat"], Rules(add_remove=True))
    assert (game.par, game.hint()) == (3, Hint(2, 1, "chat", "added"))


@pytest.mark.parametrize(
    ("commonness", "rules"),
    [({}, Rules(any_ends=True)), ({"kat": 70}, Rules(everyday=True))],
    ids=["unlisted", "rare"],
)
def test_a_hint_leads_back_through_a_start_that_only_the_rules_allow(commonness, rules):
    graph = WordGraph(
        ["kit", "cat", "cab", *commonness], {"kit": 10, "cat": 10, "cab": 10} | commonness
    )
    game = Game(graph, "kat", "cab", ["kit"], rules)
    assert game.hint() == Hint(steps_left=3, position=1, word="kat")
