"""The lab. The browser asks for a job, makes its calls, and posts back what they returned.

No code is run here, and none is sent here unless a student hands it in.
"""

import secrets
from functools import cache
from urllib.parse import urlsplit

from flask import Blueprint, Response, request
from markdown_it import MarkdownIt
from markupsafe import Markup

from webapp.core.checking.lab.examination import examine, to_explain, trials_up_to
from webapp.core.checking.lab.stages import LONGEST_SOURCE, find_stage, stages_of
from webapp.core.checking.lab.trials import SECONDS_ALLOWED, Transcript, job_for, read_transcript
from webapp.core.checking.lab.tryouts import MOST_TOKENS, tryouts
from webapp.core.errors import InputError
from webapp.library import lab
from webapp.settings import MB
from webapp.views.classroom.coding import coding_seat, report_progress
from webapp.views.code.lab_forms import chosen_stage, chosen_trials, lab_form
from webapp.views.code.returned import drawings
from webapp.views.code.sandbox import python_parts
from webapp.views.code.tabs import code_tabs
from webapp.web.delivery import static_url
from webapp.web.form import Form
from webapp.web.guards import content_policy
from webapp.web.rendering import Page, Result, download, show

blueprint = Blueprint("code_lab", __name__)
blueprint.add_app_template_global(code_tabs)

LONGEST_TRANSCRIPT = 4 * MB
# The scripts import each other by these names, so that each address can carry its checksum.
MODULES = {name: f"lab/{name}.js" for name in ("editor", "python", "replay", "storage")} | {
    "codemirror": "vendor/codemirror/codemirror.js.gz"
}
FRAMES = "; frame-src 'self'"


@blueprint.get("/code")
def workbench() -> Page:
    form, nonce = lab_form(), secrets.token_urlsafe(16)
    stage = chosen_stage(form)
    page = show(
        "code/lab",
        form,
        stage=stage,
        stages=stages_of(stage.track),
        task=lab.task_of(stage),
        modules={name: static_url(path) for name, path in MODULES.items()},
        seat=coding_seat(stage.track),
        nonce=nonce,
        setup={
            "track": stage.track,
            "stubs": lab.starting_code(stage.track),
            "longest": LONGEST_SOURCE,
            "seconds": SECONDS_ALLOWED,
            "python": python_parts(),
            "file": _saved_as(stage.track),
        },
    )
    # The editor makes a style sheet of its own, and the import map is a script.
    page.headers["Content-Security-Policy"] = content_policy(f"'self' 'nonce-{nonce}'") + FRAMES
    return page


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
    return show("code/lab_result", form, lambda: judge(form, _sent_transcript(form)))


@blueprint.app_template_filter()
@cache
def markdown(bundled_text: str) -> Markup:
    return Markup(MarkdownIt().render(bundled_text))


@blueprint.app_template_global()
def is_plain_http() -> bool:
    """Whether Chrome holds back a .py or a .zip from this address. It lets a .txt through."""
    host = urlsplit(request.host_url).hostname
    return not request.is_secure and host not in ("localhost", "127.0.0.1", "::1")


def _saved_as(track: str) -> dict[str, str]:
    if is_plain_http():
        return {"name": f"{track}.txt", "type": "text/plain"}
    return {"name": f"{track}.py", "type": "text/x-python"}


def _sent_transcript(form: Form) -> Transcript:
    if (request.content_length or 0) > LONGEST_TRANSCRIPT:
        raise InputError(
            f"The code returned more than {LONGEST_TRANSCRIPT // MB} MB, which is too much to look "
            "at. Check what it returns, or try a smaller case."
        )
    ending = form["ending"] if form["ending"] in ("time", "button") else "crash"
    return read_transcript(request.get_data(as_text=True), ending)


def _checked(form: Form, transcript: Transcript) -> Result:
    results = examine(chosen_stage(form), lab.real_words(), transcript)
    report_progress(results)
    return {"results": results, "shown": to_explain(results)}


def _tried(form: Form, transcript: Transcript) -> Result:
    tried = tryouts(chosen_trials(form), transcript)
    shown = {"tried": tried, "transcript": transcript, "most_tokens": MOST_TOKENS}
    return shown | drawings(form, tried, transcript)
