"""Mark all. The teacher's browser runs each hand-in in the lab's sandbox, and the server judges."""

from flask import Blueprint, jsonify

from webapp.core.checking.lab.examination import examine
from webapp.core.checking.lab.stages import find_stage
from webapp.core.checking.lab.trials import SECONDS_ALLOWED
from webapp.core.classroom.kinds.coding import verdicts_of
from webapp.library import lab
from webapp.services import services
from webapp.views.classroom.coding import Piece, pieces_of
from webapp.views.classroom.places import class_link, unstored
from webapp.views.code.lab_forms import sent_transcript
from webapp.views.code.sandbox import python_parts
from webapp.web.form import Form, link
from webapp.web.rendering import Page

blueprint = Blueprint("code_mark_all", __name__)


@blueprint.get("/classes/marks")
def to_mark() -> Page:
    """What is to be run: the code that has no marks or, if all of it has, all of it again."""
    pieces = list(pieces_of(Form()))
    waiting = [each for each in pieces if not each.hand_in.verdict_on(each.stage)] or pieces
    orders = [_order_for(each) for each in waiting]
    return unstored(jsonify(pieces=orders, python=python_parts(), seconds=SECONDS_ALLOWED))


@blueprint.post("/classes/marks")
def mark() -> Page:
    """Judge what a hand-in's functions returned, and keep the verdicts if it is still that code."""
    pieces = list(pieces_of(form := Form()))
    stage = find_stage(form["track"], form["stage"])
    verdicts = verdicts_of(examine(stage, lab.real_words(), sent_transcript(form)))
    was_run = (form["seat"], stage.track, form["digest"])
    for each in pieces:
        if (str(each.seat.id), each.hand_in.track, each.digest) == was_run:
            services().lab_work.mark(each.activity, each.hand_in, verdicts)
    return jsonify(outcomes=[verdict.outcome for verdict in verdicts])


def _order_for(piece: Piece) -> dict[str, str]:
    """The code, where its calls are to be fetched, and where what they return is to be posted."""
    stage = {"track": piece.hand_in.track, "stage": piece.stage}
    whose = {"activity": piece.activity.id, "seat": piece.seat.id, "digest": piece.digest}
    return {
        "source": piece.hand_in.source,
        "job": link("code_lab.job", action="check", **stage),
        "result": class_link(".mark", piece.activity.classroom, **stage, **whose),
    }
