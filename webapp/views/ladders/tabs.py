"""The tabs of the ladder pages."""

from flask import g, request

from webapp.web.form import Form
from webapp.web.navigation import Tab, subject_of, tab


def ladder_subject(form: Form) -> dict[str, list[str]]:
    """What another ladder page takes over. A pair that was refused does not travel."""
    subject = subject_of(form)
    if "error" in g and g.error.field != "word":
        subject |= {"from": [], "to": []}
    # Watch's dozen words are its own example, and too few for any other page.
    if request.blueprint == "ladder_search" and form["dictionary"] == "dozen":
        subject["dictionary"] = []
    return subject


def ladder_tabs(form: Form) -> list[Tab]:
    subject = ladder_subject(form)
    without_pair = {name: each for name, each in subject.items() if name not in ("from", "to")}
    find = tab("Find", "ladders.solve", subject)
    explore = tab("Explore", "ladder_explore.explore", subject)
    watch = tab("Watch", "ladder_search.search", subject)
    return [
        find._replace(is_current=request.blueprint in ("ladders", "ladder_pairs")),
        explore._replace(is_current=request.blueprint == "ladder_explore"),
        watch._replace(is_current=request.blueprint in ("ladder_search", "ladder_compare")),
        tab("Play", "ladder_game.play", without_pair),
        tab("Worksheet", "ladder_sheets.worksheet", without_pair),
    ]
