"""The fields that set a round, and those that answer one."""

from webapp.core.checking.lab.stages import find_stage
from webapp.core.classroom.answers import CHOICE_LETTERS, Answer, choose
from webapp.core.classroom.kinds.author import make_author_or_machine
from webapp.core.classroom.kinds.coding import Coding
from webapp.core.classroom.kinds.next_word import NextWord, go_on, guess, make_next_word
from webapp.core.classroom.kinds.question import Question, make_question
from webapp.core.classroom.kinds.race import Race, any_race, climb, make_race
from webapp.core.classroom.kinds.written import Written, make_written, write_answer
from webapp.core.classroom.results import KINDS, AnyRound
from webapp.core.dice import Dice, fresh_seed
from webapp.core.errors import InputError
from webapp.core.ladders.game.play import Game
from webapp.core.ngrams.model import Model, Source, read_n
from webapp.library.bundled import DEFAULT_TEXT
from webapp.library.questions import ready_questions
from webapp.services import services
from webapp.storage.classes.records import Classroom
from webapp.storage.classes.seating import MOST_ROUNDS
from webapp.views.ladders.forms import (
    RULE_FIELDS,
    chosen_dictionary,
    chosen_graph,
    chosen_rules,
    typed_word,
)
from webapp.web.form import Form
from webapp.web.visitor import open_item

DEFAULT_N = "2"
GAME_BYTES_A_WORD = 600
# The fields that set each kind of round.
ROUND_FIELDS = {
    "race": ["from", "to", "dictionary", "difficulty", *RULE_FIELDS],
    "word": ["text", "n", "start"],
    "author": ["text", "n"],
    "question": ["question", *CHOICE_LETTERS.lower(), "right", "why"],
    "written": ["question"],
    "code": ["track", "stage"],
}


def chosen_kind(form: Form) -> str:
    """The kind of round that a form sets, if it sets any."""
    if form["kind"] and form["kind"] not in KINDS:
        raise InputError(f"The kind of round must be one of: {', '.join(KINDS)}.")
    if form.was_sent("from", "to", "dictionary"):
        return form["kind"] or "race"
    return form["kind"] or ("word" if form.was_sent("text") else "")


def round_number(form: Form) -> int:
    return form.number("round", "The round", 0, MOST_ROUNDS)


def chosen_task(form: Form, kind: str, classroom: Classroom | None) -> AnyRound:
    dice = Dice(fresh_seed())
    if kind == "race":
        return _race(form)
    if kind == "question":
        return _question(form)
    if kind == "code":
        return _coding(form)
    if kind == "written":
        return make_written(form["question"])
    model = _model(form)
    if kind == "author":
        return make_author_or_machine(model, form["text"], dice)
    if not form.is_on("go_on"):
        return make_next_word(model, form["text"], form["start"], dice)
    last = services().classes.round(classroom, round_number(form)) if classroom else None
    if not (classroom and last and last.revealed and isinstance(last.task, NextWord)):
        raise InputError("There is no passage to go on with. Start a new one.")
    if not last.task.word_to_add(answers := services().classes.answers(classroom, last.number)):
        raise InputError("There is no word to add. Start a new passage.")
    return go_on(model, last.task, answers, dice)


def sent_answer(form: Form, task: AnyRound) -> tuple[Answer, str]:
    """The answer, and any reason to send another.

    A student reaches the teacher's upload only here. It never joins the student's own choices.
    """
    library = services().library
    if isinstance(task, NextWord):
        return guess(library.index(library.find("text", task.text), task.characters), form["word"])
    if isinstance(task, Written):
        return write_answer(form["answer"]), ""
    if isinstance(task, Coding):
        raise InputError("This round is answered by pressing Check in the lab.")
    if not isinstance(task, Race):
        return choose(form["choice"] or "0", len(task.choices)), ""
    item = library.find("dictionary", task.dictionary)
    graph = library.graph(item)
    game = library.remember(
        item,
        ("race", task.start, task.end, task.rules),
        lambda: Game(graph, task.start, task.end, (), task.rules),
        lambda game: GAME_BYTES_A_WORD * len(game.shortest.onward),
    )
    # The form carries the whole ladder, so sending it twice makes the move once.
    moves = form["moves"].split()
    moves = moves[:-1] if form.is_on("undo") else [*moves, typed_word(form, "word")]
    return climb(game, graph.language, moves), ""


def _race(form: Form) -> Race:
    dictionary, graph, rules = chosen_dictionary(form).id, chosen_graph(form), chosen_rules(form)
    start, end = typed_word(form, "from"), typed_word(form, "to")
    if start.strip() or end.strip():
        return make_race(graph, dictionary, start, end, rules)
    return any_race(graph, dictionary, form["difficulty"] or "medium", rules, fresh_seed())


def _coding(form: Form) -> Coding:
    stage = find_stage(form["track"] or "ladder", form["stage"] or 1)
    return Coding(stage.track, stage.number)


def _question(form: Form) -> Question:
    for questions in ready_questions().values():
        if form["ready"] in questions:
            return questions[form["ready"]]
    choices = [form[letter.lower()] for letter in CHOICE_LETTERS]
    return make_question(form["question"], choices, form["right"].strip().upper(), form["why"])


def _model(form: Form) -> Model:
    """The model of the chosen text, by characters if the text is written without spaces."""
    item = open_item("text", form["text"] or DEFAULT_TEXT)
    form["text"] = item.id
    index = services().library.index(item, bool(item.summary and item.summary.lacks_spaces))
    return Model([Source(index, name=item.name)], read_n(form["n"] or DEFAULT_N))
