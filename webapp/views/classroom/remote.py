"""The teacher's private screen: notes, controls and incoming answers, off the projector."""

from flask import Blueprint, redirect, request

from webapp.core.errors import Missing
from webapp.services import services
from webapp.views.classroom.following import bar_for_teacher
from webapp.views.classroom.places import own_class, steered, unstored
from webapp.views.classroom.polling import unchanged
from webapp.web.form import Form, link
from webapp.web.rendering import Page, Result, show
from webapp.web.share_links import share_of
from webapp.web.visitor import become_owner, returning_owner

blueprint = Blueprint("class_remote", __name__)


@blueprint.get("/class/remote")
def remote() -> Page:
    activity, rounds = steered(), services().rounds
    if reply := unchanged(activity.board_revision):
        return reply
    played = rounds.numbered(activity, activity.round)
    page = show(
        "classroom/remote",
        Form.blank(),
        activity=activity,
        bar=None,
        given=bar_for_teacher(activity),
        played=played,
        answers=rounds.answers(activity, played),
        seats={seat.id: seat for seat in services().seats.at(activity)},
    )
    return unstored(page)


@blueprint.post("/class/remote")
def show_answer() -> Page:
    form = Form(sent=request.form)
    services().rounds.pick(steered(), form["student"], form["answer"], form.is_on("shown"))
    return redirect(link(".remote"), 303)


@blueprint.route("/class/pair", methods=["GET", "POST"])
def pair() -> Page:
    """On the teacher's computer, a post makes a QR code for one phone."""
    form = Form(sent=request.values)
    classroom, share = own_class(form), None
    if request.method == "POST":
        share = share_of(link(".connect", key=services().classes.new_remote_key(classroom)))
    return show("classroom/pair", form, classroom=classroom, share=share)


@blueprint.route("/class/connect", methods=["GET", "POST"])
def connect() -> Page:
    """On the phone, a post spends the key. Only opening the link does not, as a preview would."""
    form, classes = Form(sent=request.values), services().classes

    def work() -> Result:
        browser = returning_owner() if request.method == "POST" else become_owner()
        if classes.with_remote_key(form["key"]):
            if request.method == "GET":
                return {}
            classes.use_remote_key(form["key"], browser)
        elif not classes.with_remote(browser):
            raise Missing(
                "That code has been used, perhaps by someone else. Make a new one on your "
                "computer, which disconnects them."
            )
        return redirect(link(".remote"), 303)

    return show("classroom/connect", form, work, bar=None)
