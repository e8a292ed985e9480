"""The lab's fields: the stage, the pair or the text for Run and Watch, and what came of them."""

from flask import request

from webapp.core.checking.lab.stages import Stage, find_stage
from webapp.core.checking.lab.trials import Transcript, Trial, read_transcript
from webapp.core.checking.lab.tryouts import ladder_trial, writer_trial
from webapp.core.errors import InputError
from webapp.services import services
from webapp.settings import MB
from webapp.views.ladders.forms import chosen_graph, typed_word
from webapp.web.form import Form
from webapp.web.visitor import open_item

LARGEST_N, LONGEST_PASSAGE = 10, 500
LONGEST_TRANSCRIPT = 4 * MB


def lab_form() -> Form:
    words = {"from": "cat", "to": "dog", "text": "tiny", "n": "2", "words": "20"}
    return Form({"track": "ladder", "stage": "1", **words})


def chosen_stage(form: Form) -> Stage:
    return find_stage(form["track"], form["stage"])


def chosen_trials(form: Form) -> list[Trial]:
    """Run calls the stage's function, and Watch a search or `write`. A writer's map comes first."""
    stage, is_watched = chosen_stage(form), form["action"] == "watch"
    if stage.track == "ladder":
        function = "shortest_ladder" if is_watched and stage.number == 1 else stage.function
        pair = typed_word(form, "from"), typed_word(form, "to")
        return [ladder_trial(function, chosen_graph(form), *pair, is_watched)]
    text = services().library.content(open_item("text", form["text"]))
    n = form.number("n", "N", 2, LARGEST_N)
    length = form.number("words", "The number of words", n, LONGEST_PASSAGE)
    functions = dict.fromkeys(["build_map", "write" if is_watched else stage.function])
    return [writer_trial(function, text, n, length) for function in functions]


def sent_transcript(form: Form) -> Transcript:
    """What the browser posts of the calls that it made."""
    if (request.content_length or 0) > LONGEST_TRANSCRIPT:
        raise InputError(
            f"The code returned more than {LONGEST_TRANSCRIPT // MB} MB, which is too much to look "
            "at. Check what it returns, or try a smaller case."
        )
    ending = form["ending"] if form["ending"] in ("time", "button") else "crash"
    return read_transcript(request.get_data(as_text=True), ending)
