"""The few functions that every template may use."""

import math
from collections.abc import MutableMapping
from typing import Any

from flask import Flask, g, request
from flask.templating import Environment
from markupsafe import Markup

from webapp.core.errors import InputError, counted, shorten
from webapp.core.ladders.changes import change_between, with_changes
from webapp.core.reading import ENCODINGS
from webapp.core.words import display_width, letters
from webapp.web import masking, visitor
from webapp.web.fitting import fit_cards, fit_columns, fit_ladders, fit_passages
from webapp.web.form import link
from webapp.web.navigation import main_menu, subject_fields, subject_of
from webapp.web.share_links import public_address


class Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dict. Each import looks at every global, which is slow in a ChainMap."""
        return {**self.globals, **d} if d else self.globals


def install(app: Flask) -> None:
    jinja = app.jinja_env
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.globals.update(
        link=link,
        fit_cards=fit_cards,
        fit_columns=fit_columns,
        fit_ladders=fit_ladders,
        fit_passages=fit_passages,
        public_address=public_address,
        reveal=reveal,
        main_menu=main_menu,
        subject_fields=subject_fields,
        subject_of=subject_of,
        change_between=change_between,
        choices=visitor.choices,
        owner=visitor.owner,
        settings=app.extensions["wordwalk"].settings,
        error_at=error_at,
        take_error=take_error,
        encodings=ENCODINGS,
    )
    jinja.filters.update(
        counted=counted,
        shorten=shorten,
        letters=letters,
        display_width=display_width,
        with_changes=with_changes,
        thousands="{:,}".format,
        percent=percent,
        rounded=rounded,
        chance=chance,
        log10=math.log10,
        power_of_ten=lambda power: f"{10**power:,}",
        token=token,
        masked=masking.masked_text,
    )


def reveal() -> Markup:
    """The attributes that scroll a page to its result, which a tall form could hide.

    A whole page goes there by autofocus, with no script, unless a lesson's task stands above it.
    After a swap, requests.js does it.
    """
    goes_there = request.args and "error" not in g and "HX-Request" not in request.headers
    goes_there = goes_there and not g.get("has_task_on_top")
    return Markup(' data-reveal tabindex="-1"' + (" autofocus" if goes_there else ""))


def error_at(*fields: str) -> bool:
    return "error" in g and g.error.field in fields


def take_error(*fields: str) -> InputError | None:
    """The page's error, if it is not yet shown and belongs to one of these fields.

    With no fields, it is any error that is not yet shown.
    """
    if "error" not in g or "error_shown" in g or (fields and not error_at(*fields)):
        return None
    g.error_shown = True
    error: InputError = g.error
    return error


def percent(share: float) -> str:
    """A share as a percentage, never rounded to 0% or 100% unless it is exactly that."""
    if 0 < share < 0.001:
        return "<0.1%"
    if 0.999 < share < 1:
        return ">99.9%"
    return f"{share * 100:.1f}".removesuffix(".0") + "%"


def rounded(number: float) -> str:
    return f"{number:,.0f}" if number >= 10 else f"{number:.1f}"


def chance(probability: float) -> str:
    """A probability as a percentage or, when it is small, as “1 in 4,000”."""
    if 0 < probability < 0.01:
        return f"1 in {float(f'{1 / probability:.2g}'):,.0f}"
    return percent(probability)


def token(text: str) -> str:
    """A token shortened for display, with a visible sign for a space."""
    return shorten(text).replace(" ", "␣")
