"""Make a lesson, and change it or its steps."""

from contextlib import suppress
from dataclasses import asdict, replace

from flask import Blueprint, redirect, request
from werkzeug.datastructures import MultiDict

from webapp.core.classroom.catalogue import SETTABLE
from webapp.core.classroom.lessons.editing import with_items_swapped, with_step, with_step_moved
from webapp.core.classroom.lessons.files import LONGEST_FILE, LessonFile, read_lesson
from webapp.core.classroom.lessons.lesson import (
    MOST_STEPS,
    STEP_KINDS,
    Lesson,
    Step,
    make_lesson,
    make_step,
)
from webapp.core.classroom.lessons.pages import PAGES, read_address
from webapp.core.errors import Deleted, InputError, NotAllowed, shorten
from webapp.library import lessons
from webapp.library.bundled import DEFAULT_TEXT
from webapp.services import services
from webapp.views.classroom.forms import DEFAULT_N
from webapp.views.classroom.lessons.choosing import lesson_page, shelf
from webapp.views.classroom.lessons.steps import lesson_with_answers, prepare
from webapp.web.form import Form, link
from webapp.web.rendering import Page, Result, show
from webapp.web.roles import require_teacher, upload_limit
from webapp.web.visitor import become_owner, owner

blueprint = Blueprint("class_editing", __name__)

OPENING_CHARACTERS = 50
STEP_DEFAULTS = {"minutes": "5", "text": DEFAULT_TEXT, "n": DEFAULT_N}


@blueprint.post("/lessons")
def create() -> Page:
    """Import a file, copy a lesson, or start an empty one, perhaps to add a page to."""
    form = Form(sent=request.form)
    try:
        upload_limit().admit()
        made = services().lessons.add(LessonFile.of(_new_lesson(form)), become_owner()).id
    except InputError as error:
        return shelf(error)
    if form["address"]:
        return redirect(link(".step", lesson=made, kind="show", address=form["address"]), 303)
    return _to_lesson(made)


@blueprint.get("/lessons/add")
def add_page() -> Page:
    """Ask which lesson a page is to be added to."""
    require_teacher()
    path, _ = read_address((form := Form())["address"], request.script_root)
    return show("classroom/lessons/add", form, page_title=PAGES[path][0])


@blueprint.post("/lesson")
def change() -> Page:
    form = Form(sent=request.form)
    shelved = _own_lesson(form)
    try:
        _save(shelved, _changed(shelved, form))
    except InputError as error:
        return lesson_page(shelved, form, error)
    return _to_lesson(shelved.item.id, swapped=form.was_sent("old"))


@blueprint.route("/lesson/step", methods=["GET", "POST"])
def step() -> Page:
    """The form for the step numbered `at`, or for a new one."""
    sent = Form(sent=request.values)
    shelved, number = _own_lesson(sent), sent.number("at", "The step", 0, MOST_STEPS)
    present = shelved.lesson.step(number) if request.method == "GET" else None
    form = Form(STEP_DEFAULTS, _as_fields(present) if present else request.values)
    if form["kind"] not in STEP_KINDS:
        raise InputError("That lesson has no such step. Open the lesson again.")

    def work() -> Result:
        if request.method == "GET":
            return {}
        made = _typed_step(form)
        prepare(made, number or len(shelved.lesson.steps) + 1)
        if number:
            _check_unchanged(shelved, form)
        if number or made not in shelved.lesson.steps[-1:]:  # a double click adds one step
            _save(shelved, with_step(shelved.lesson, number or MOST_STEPS + 1, made))
        return _to_lesson(shelved.item.id)

    return show("classroom/lessons/step", form, work, item=shelved.item, number=number)


@blueprint.post("/lesson/delete")
def delete() -> Page:
    with suppress(Deleted):  # by the first half of a double click
        services().library.store.delete(_own_lesson(Form(sent=request.form)).item.id)
    return redirect(link("class_lessons.shelf", deleted=True), 303)


def _new_lesson(form: Form) -> Lesson:
    if file := request.files.get("file"):
        if len(content := file.read(LONGEST_FILE + 1)) > LONGEST_FILE:
            raise InputError("This file is too large to be a lesson. Choose another.", "file")
        return read_lesson(content)
    if form.was_sent("importing"):
        raise InputError("Choose a lesson's file first.", "file")
    if not form["lesson"]:
        return Lesson("My lesson")
    copied = lesson_with_answers(form).lesson
    return replace(copied, title=f"{shorten(copied.title, 70)} (my copy)")


def _changed(shelved: lessons.Shelved, form: Form) -> Lesson:
    lesson = shelved.lesson
    if form.was_sent("title"):
        return make_lesson({name: form[name] for name in ("title", "aim", "ages")}, lesson.steps)
    if form.was_sent("old"):
        swaps = dict(zip(form.all("old"), form.all("new"), strict=False))
        return with_items_swapped(lesson, swaps, _opening_of)
    _check_unchanged(shelved, form)
    number = form.number("at", "The step", 1, len(lesson.steps))
    if form["do"] == "delete":
        return with_step(lesson, number, None)
    return with_step_moved(lesson, number, number + (-1 if form["do"] == "up" else 1))


def _opening_of(text: str) -> str:
    library = services().library
    opening = library.content(library.find("text", text))[:OPENING_CHARACTERS].split()
    return " ".join(opening[:-1] or opening)  # the last word may have been cut


def _check_unchanged(shelved: lessons.Shelved, form: Form) -> None:
    """A step is known by its number, which another change may have given to another step."""
    if form["revision"] != str(shelved.item.revision):
        raise InputError("The lesson had just been changed. Check it, and try again if need be.")


def _typed_step(form: Form) -> Step:
    names = ("kind", "title", "minutes", "says", "note", "facts", "address")
    fields = form.only(*SETTABLE[form["kind"]].set_by) if form["kind"] in SETTABLE else {}
    return make_step({name: form[name] for name in names} | {"fields": fields}, request.script_root)


def _as_fields(present: Step) -> MultiDict[str, str]:
    fields = MultiDict[str, str](present.fields if present.is_round else {})
    fields.update({name: str(value) for name, value in asdict(present).items()})
    fields["address"] = present.address
    return fields


def _own_lesson(form: Form) -> lessons.Shelved:
    shelved = lesson_with_answers(form)
    if not shelved.item.belongs_to(owner()):
        raise NotAllowed("Only the teacher who made this lesson can change it. Make a copy.")
    return shelved


def _save(shelved: lessons.Shelved, lesson: Lesson) -> None:
    services().lessons.change(shelved.item.id, LessonFile.of(lesson), owner())


def _to_lesson(lesson_id: str, swapped: bool = False) -> Page:
    return redirect(link("class_lessons.lesson", lesson=lesson_id, swapped=swapped), 303)
