import re
from itertools import combinations

import pytest

from webapp.core.classroom.catalogue import KINDS, SETTABLE
from webapp.core.classroom.kinds.author import make_author_or_machine
from webapp.core.classroom.kinds.next_word import go_on, guess, make_next_word
from webapp.core.classroom.kinds.race import any_race
from webapp.core.classroom.names import NAMES, new_name
from webapp.core.classroom.routes import draw_routes
from webapp.core.classroom.secret_words import WORDS
from webapp.core.dice import Dice
from webapp.core.ladders.rules import CLASSIC
from webapp.core.ngrams.index import Index
from webapp.core.ngrams.model import Model, Source
from webapp.library import bundled
from webapp.resources import ROOT


@pytest.fixture(scope="module", params=["alice", "hamlet", "austen"])
def text(request):
    content = " ".join(bundled.read_text(request.param).split())
    return content, Index(content, language=bundled.language("en"))


def test_the_authors_word_really_follows_however_the_class_goes_on(text):
    content, index = text
    model = Model([Source(index)], 3)
    for seed in range(20):
        task = make_next_word(model, "id", "", Dice(seed))
        assert task.matched == len(task.tokens)
        for word in ("the", "little", "and"):
            ending = " ".join([*task.tokens[-task.matched :], task.author])
            assert ending in content and not index.language.is_crude(task.prompt + " " + ending)
            assert task.right_answer in task.chances or task.matched < task.seen
            assert 0 < sum(task.chances.values()) < 1.0001
            task = go_on(model, task, [guess(index, word)], Dice(seed))
            assert word in task.tokens[-1].lower()


def test_only_the_words_tell_the_author_from_the_machine(text):
    content, index = text

    def letters(passage):
        return "".join(filter(str.isalpha, passage))

    book, rights = letters(content), set()
    for seed in range(30):
        task = make_author_or_machine(Model([Source(index)], 2), "id", Dice(seed))
        rights.add(task.right)
        assert [letters(each) in book for each in task.choices] == [task.right == x for x in "AB"]
        assert abs(len(task.choices[0].split()) - len(task.choices[1].split())) <= 1
        for excerpt in task.choices:
            assert letters(excerpt)[0].isupper() and excerpt.count('"') % 2 == 0
            assert not index.language.is_crude(excerpt)
    assert rights == {"A", "B"}


def test_a_text_without_spaces_is_played_by_characters():
    index = Index("我们去海边。我们去山上。他们去海边。", characters=True)
    task = make_next_word(Model([Source(index)], 2), "id", "他们去", Dice(1))
    assert (task.author, task.chances) == ("海", {"海": 2 / 3, "山": 1 / 3})
    assert task.tally([guess(index, "山")]) == [0, 1]


def test_routes_are_thicker_where_more_went():
    ladders = [["cat", "cot", "cog", "dog"], ["cat", "cot", "dot", "dog"]]
    routes = ["cot cog dog"] * 3 + ["bat cat cot cog dog", "cag cog log dog", "••• cot"]
    drawn = draw_routes(ladders, 2, [route.split() for route in routes])
    edges = {(edge.first.word, edge.second.word): edge for edge in drawn.edges}
    busy, lone, unused = edges["cot", "cog"], edges["cog", "log"], edges["cot", "dot"]
    assert (busy.students, lone.students, unused.students) == (4, 1, 0)
    assert busy.thickness > lone.thickness > unused.thickness
    assert {node.word for node in drawn.nodes if node.is_detour} == {"cag", "log"}
    assert (drawn.left_out, drawn.has_every_shortest) == (1, True)


def test_no_two_words_of_a_reveal_overlap():
    graph = bundled.build_dictionary("english")
    for seed in range(10):
        race, dice, answers = any_race(graph, "id", "hard", CLASSIC, seed), Dice(seed), []
        for _ in range(30):
            words = [race.start]
            for _ in range(dice.below(12)):
                words.append(dice.pick(graph.neighbors(words[-1])))
            answers.append(words[1:])
        drawn = draw_routes(race.ladders, race.count, answers)
        for (x1, y1), (x2, y2) in combinations([node.centre for node in drawn.nodes], 2):
            assert abs(x1 - x2) > drawn.box_width or abs(y1 - y2) > 50


def test_names_are_polite_and_never_run_out():
    assert not bundled.language("en").is_crude(" ".join(NAMES))
    assert new_name(set(NAMES[1:])) == NAMES[0]
    assert new_name(set(NAMES)) not in NAMES


def test_the_one_word_that_suits_the_board_is_found_whatever_the_dice_say():
    content = "".join(f"Un {word} a b. " for word in ["shit", "sh*t", "whor'd", "retard"])
    model = Model([Source(Index(content, language=bundled.language("fr")))], 2)
    authors = {make_next_word(model, "id", "Un", Dice(seed)).author for seed in range(200)}
    assert authors == {"retard"}


def test_the_secret_words_are_many_polite_and_never_masked():
    assert len(set(WORDS)) == len(WORDS) >= 600
    assert not bundled.language("en").is_crude(" ".join(WORDS))
    assert bundled.mask(frozenset(["en"])).over_text(" ".join(WORDS)) == " ".join(WORDS)


@pytest.mark.parametrize("kind", SETTABLE)
def test_a_kind_of_round_has_its_templates(kind):
    found = {file.stem for file in (ROOT / "templates/classroom/kinds" / kind).iterdir()}
    assert found >= {"fields", "board", "phone", "paper"}


def test_nothing_outside_a_kinds_own_files_asks_which_kind_it_has():
    classes = "|".join(task.__name__ for task in KINDS.values())
    switch = re.compile(
        rf"isinstance\(.*\b({classes})\b|kind (==|!=|in|not in) \(?.({'|'.join(KINDS)})\b"
    )
    files = [*ROOT.glob("webapp/**/*.py"), *ROOT.glob("templates/classroom/**/*.html")]
    outside = (file for file in files if "kinds" not in file.parts and "reading" not in file.parts)
    assert [file.name for file in outside if switch.search(file.read_text("utf-8"))] == []
