"""The pages: each view parses a form, calls the core and renders."""

from flask import Flask

from webapp.settings import Settings
from webapp.views import (
    bodies,
    delivery,
    errors,
    guards,
    health,
    home,
    long_pages,
    reach,
    roles,
    sharing,
    teacher,
    templating,
    unmasking,
    visitor,
)
from webapp.views.classroom import board, coding, fair_play, phone, remote
from webapp.views.classroom.lessons import choosing, editing, giving, opening_page, reports
from webapp.views.code import check, lab, sandbox
from webapp.views.ladders import compare, game, graph, meanings, search, solver, tiles, worksheets
from webapp.views.library import items, key, students
from webapp.views.writer import chat, lessons, passages, scoring, voice

PAGES = [
    *(home, sharing, reach, teacher, key),
    *(solver, graph, search, compare, game, worksheets, meanings, tiles),
    *(passages, lessons, chat, scoring, voice),
    *(lab, sandbox, check),
    *(board, phone, coding, remote, fair_play),
    *(choosing, editing, giving, opening_page, reports),
    *(items, students),
    unmasking,
]


def register(app: Flask, settings: Settings) -> None:
    health.install(app)
    visitor.install(app, settings)
    for concern in (bodies, guards, roles, delivery, errors, templating, long_pages):
        concern.install(app)
    for module in PAGES:
        app.register_blueprint(module.blueprint)
