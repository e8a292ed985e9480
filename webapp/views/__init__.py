"""The pages: each view parses a form, calls the core and renders."""

from importlib import import_module
from pkgutil import iter_modules

from flask import Flask

from webapp.settings import Settings
from webapp.views.library import MOST_FILES
from webapp.views.support import (
    abandoned,
    compiled_templates,
    delivery,
    errors,
    fragments,
    guards,
    templating,
    visitor,
)

__all__ = ["MOST_FILES", "register"]


def register(app: Flask, settings: Settings) -> None:
    visitor.install(app, settings)
    for concern in (abandoned, guards, delivery, errors, templating, compiled_templates, fragments):
        concern.install(app)
    for module in iter_modules(__path__):
        family = import_module(f"{__name__}.{module.name}")
        if hasattr(family, "blueprint"):
            app.register_blueprint(family.blueprint)
