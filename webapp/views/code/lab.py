"""The lab. The browser asks for a job, makes its calls, and posts back what they returned.

No code is run here. A student who has a seat in a class has their code kept with it.
"""

import secrets
from dataclasses import asdict
from functools import cache
from urllib.parse import urlsplit

from flask import Blueprint, Response, redirect, request
from markdown_it import MarkdownIt
from markupsafe import Markup

from webapp.core.checking.lab.examination import examine, to_explain, trials_up_to
from webapp.core.checking.lab.stages import LONGEST_SOURCE, find_stage, stages_of
from webapp.core.checking.lab.trials import SECONDS_ALLOWED, Transcript, job_for
from webapp.core.checking.lab.tryouts import MOST_TOKENS, tryouts
from webapp.library import lab
from webapp.services import services
from webapp.storage.classes.sittings import Place
from webapp.views.classroom.coding import report_progress, wanting_code
from webapp.views.classroom.places import current_place, unstored
from webapp.views.code.lab_forms import chosen_stage, chosen_trials, lab_form, sent_transcript
from webapp.views.code.returned import drawings
from webapp.views.code.sandbox import python_parts
from webapp.views.code.tabs import code_tabs
from webapp.web.delivery import static_url
from webapp.web.form import Form, link
from webapp.web.guards import allow_the_frame
from webapp.web.rendering import Page, Result, download, show

blueprint = Blueprint("code_lab", __name__)
blueprint.add_app_template_global(code_tabs)

# The scripts import each other by these names, so that each address can carry its checksum.
MODULES = {name: f"lab/{name}.js" for name in ("editor", "python", "replay", "storage")} | {
    "codemirror": "vendor/codemirror/codemirror.js.gz"
}


@blueprint.get("/code")
def workbench() -> Page:
    form, nonce = lab_form(), secrets.token_urlsafe(16)
    stage, place = chosen_stage(form), None if form["preview"] else current_place()
    if place and not place.is_confirmed:
        return redirect(link("class_joining.who", to=form.address()), 303)
    draft = services().lab_work.draft_of(place.seat, stage.track) if place else None
    page = show(
        "code/lab",
        form,
        lab_stage=stage,
        stages=stages_of(stage.track),
        task=lab.task_of(stage),
        modules={name: static_url(path) for name, path in MODULES.items()},
        place=place,
        activity=wanting_code(place, stage.track) if place else None,
        nonce=nonce,
        setup={
            "track": stage.track,
            "stubs": lab.starting_code(stage.track),
            "longest": LONGEST_SOURCE,
            "seconds": SECONDS_ALLOWED,
            "python": python_parts(),
            "file": _saved_as(stage.track),
            "seat": _seat_of(place) if place else None,
            "draft": draft and asdict(draft),
        },
    )
    # The editor makes a style sheet of its own, and the import map is a script.
    return allow_the_frame(unstored(page) if place else page, f"'self' 'nonce-{nonce}'")


@blueprint.get("/code/task")
def task_file() -> Page:
    track = find_stage(lab_form()["track"], 1).track
    file = _saved_as(track)
    task = lab.task_file(track).replace(f"{track}.py", file["name"])
    return download(task, file["name"], file["type"])


@blueprint.get("/code/job")
def job() -> Page:
    form = lab_form()

    def work() -> Result:
        if form["action"] == "check":
            calls = job_for(trials_up_to(chosen_stage(form), lab.real_words()))
        else:
            calls = job_for(chosen_trials(form), shows_printing=True)
        return Response(calls, mimetype="application/json")

    return show("code/lab_result", form, work)


@blueprint.post("/code/result")
def result() -> Page:
    form = lab_form()
    judge = _checked if form["action"] == "check" else _tried
    return show("code/lab_result", form, lambda: judge(form, sent_transcript(form)))


@blueprint.app_template_filter()
@cache
def markdown(bundled_text: str) -> Markup:
    return Markup(MarkdownIt().render(bundled_text))


@blueprint.app_template_global()
def is_plain_http() -> bool:
    """Whether Chrome holds back a .py or a .zip from this address. It lets a .txt through."""
    host = urlsplit(request.host_url).hostname
    return not request.is_secure and host not in ("localhost", "127.0.0.1", "::1")


def _seat_of(place: Place) -> dict[str, object]:
    """The key has the made-up name, which changes when a seat is given back to its student."""
    key = f"{place.classroom.code}.{place.seat.id}.{place.seat.alias}"
    return {"id": place.seat.id, "key": key, "address": link("class_coding.save_draft")}


def _saved_as(track: str) -> dict[str, str]:
    if is_plain_http():
        return {"name": f"{track}.txt", "type": "text/plain"}
    return {"name": f"{track}.py", "type": "text/x-python"}


def _checked(form: Form, transcript: Transcript) -> Result:
    results = examine(chosen_stage(form), lab.real_words(), transcript)
    report_progress(results, form)
    return {"results": results, "shown": to_explain(results)}


def _tried(form: Form, transcript: Transcript) -> Result:
    tried = tryouts(chosen_trials(form), transcript)
    shown = {"tried": tried, "transcript": transcript, "most_tokens": MOST_TOKENS}
    return shown | drawings(form, tried, transcript)
