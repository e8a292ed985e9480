"""The pages: each view parses a form, calls the core and renders."""

from flask import Flask

from webapp.settings import Settings
from webapp.views import home, ladder_lessons, ladders, library, sharing, writer, writer_lessons
from webapp.views.library import MOST_FILES
from webapp.views.support import delivery, errors, guards, templating, visitor

__all__ = ["MOST_FILES", "register"]


def register(app: Flask, settings: Settings) -> None:
    visitor.install(app, settings)
    for concern in (guards, delivery, errors, templating):
        concern.install(app)
    for family in (home, ladders, ladder_lessons, writer, writer_lessons, library, sharing):
        app.register_blueprint(family.blueprint)
