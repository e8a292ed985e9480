"""The tabs of the Code pages."""

from webapp.core.checking.lab.stages import TRACK_TITLES
from webapp.web.form import link
from webapp.web.navigation import Tab, tab


def code_tabs(current_track: str = "") -> list[Tab]:
    tracks = [
        Tab(title, link("code_lab.workbench", track=track), track == current_track)
        for track, title in TRACK_TITLES.items()
    ]
    return [*tracks, tab("Check a program", "code_check.output", {})]
