"""Sign a teacher in, by a link or by the password, then carry on with what needed it."""

import hmac
from unicodedata import normalize
from urllib.parse import parse_qsl, quote, urlencode

from flask import Blueprint, current_app, redirect, request
from werkzeug.datastructures import MultiDict

from webapp.core.errors import NotAllowed
from webapp.services import services
from webapp.settings import MB
from webapp.storage.sign_ins import LINK_MINUTES
from webapp.web.form import Form, link
from webapp.web.libraries import enter_library, leave_library
from webapp.web.limits import limits
from webapp.web.rendering import Page, Result, show, show_error
from webapp.web.roles import TEACHER_COOKIE, TeacherNeeded, is_signed_in, is_teacher
from webapp.web.share_links import is_own_path
from webapp.web.visitor import become_owner, guesser, owner, set_cookie

blueprint = Blueprint("teacher", __name__)

LONGEST_CARRIED_FORM = MB


@blueprint.get("/teacher")
def page() -> Page:
    become_owner()
    return show("site/teacher/sign_in", Form())


@blueprint.post("/teacher")
def sign_in() -> Page:
    sent = request.form.copy()
    typed, password = sent.pop("password", ""), services().settings.teacher_password
    form = Form(sent=sent)

    def work() -> Result:
        if password:
            limits().password_guesses.admit(guesser())
            if not hmac.compare_digest(_comparable(typed), _comparable(password)):
                current_app.logger.warning("A wrong teachers' password was tried.")
                message = "That is not the password. Check its capitals, then try again."
                raise NotAllowed(message, "password")
            set_cookie(TEACHER_COOKIE, services().sign_ins.begin())
        elif not is_teacher():
            raise NotAllowed("This browser is not signed in yet.")
        if not is_own_path(form["to"]):
            return redirect(link(".page"), 303)
        if not form.was_sent("posted"):
            return redirect(form["to"], 303)
        posted = parse_qsl(form["posted"], keep_blank_values=True)
        return show("site/teacher/carry_on", form, posted=posted)

    become_owner()
    return show("site/teacher/sign_in", form, work)


@blueprint.get("/teacher/link")
def follow_link() -> Page:
    """Make this browser this computer's teacher, with the same library as always."""
    form, mine = Form(), become_owner()
    onward = form["to"] if is_own_path(form["to"]) else link("home.home")
    if request.method == "GET" and services().sign_ins.spend_link(form["secret"]):
        set_cookie(TEACHER_COOKIE, services().sign_ins.begin())
        own = services().access.claim_own_library(mine)
        services().library.store.hand_over(own, own, to_a_teacher=True)
        return enter_library(own, onward)
    if is_signed_in():
        return redirect(onward, 303)
    error = NotAllowed(f"That link has been used, or is over {LINK_MINUTES} minutes old.")
    return show_error("site/teacher/sign_in", Form.blank(), error)


@blueprint.post("/teacher/sign-out")
def sign_out() -> Page:
    end_sign_in()
    if owner() == services().access.own_library():
        leave_library()
    return redirect(link(".page"), 303)


def end_sign_in() -> None:
    if token := request.cookies.get(TEACHER_COOKIE):
        services().sign_ins.end(token)
        services().classes.disconnect_remotes(owner())
        set_cookie(TEACHER_COOKIE, "")


@blueprint.app_template_global()
def sign_in_address() -> str:
    """The page that signs a teacher in and then comes back to this one."""
    return link("teacher.page", to=_this_address())


@blueprint.app_errorhandler(TeacherNeeded)
def _ask_to_sign_in(_: TeacherNeeded) -> Page:
    """The form carries what was posted, unless that was files, so nothing is typed twice."""
    become_owner()
    carried = {"to": _this_address()}
    is_plain = request.mimetype != "multipart/form-data"
    if is_plain and (request.content_length or 0) <= LONGEST_CARRIED_FORM:
        carried["posted"] = urlencode(list(request.form.items(multi=True)))
    error = NotAllowed("Only a teacher can do that here. Nothing has been changed yet.")
    return show_error("site/teacher/sign_in", Form(sent=MultiDict(carried)), error)


def _this_address() -> str:
    query = urlencode(list(request.args.items(multi=True)))
    return f"{request.script_root}{quote(request.path)}?{query}".removesuffix("?")


def _comparable(password: str) -> bytes:
    """The same bytes, whichever way a keyboard makes an accent."""
    return normalize("NFC", password.strip()).encode(errors="replace")
