"""The writer's pages, grouped by what a person came to do."""

from flask import request

from webapp.web.form import Form
from webapp.web.navigation import Tab, subject_of, tab

# Each group's pages, by label. A group's tab opens its first page.
GROUPS = {
    "Write": {"Write": "writer.passages"},
    "Chat": {"Chat": "writer_chat.chat"},
    "Look inside": {
        "Be the model": "writer_lessons.steps",
        "The map": "writer_lessons.prefix_map",
        "Memory (N)": "writer_lessons.compare",
        "On paper": "writer_voice.booklet",
    },
    "Study a style": {
        "Guess the author": "writer_scoring.author",
        "Two voices": "writer_voice.voices",
        "Surprise": "writer_scoring.surprise",
        "Typical phrases": "writer_voice.phrases",
    },
}
PAGES_ABOUT_A_TEXT = [*GROUPS["Look inside"].values(), *GROUPS["Study a style"].values()]


def writer_tabs(form: Form) -> tuple[list[Tab], list[Tab]]:
    """A tab for each group, and one for each page of the group in view."""
    subject = subject_of(form)
    here = next(pages for pages in GROUPS.values() if request.endpoint in pages.values())
    groups = [
        tab(label, next(iter(pages.values())), subject)._replace(is_current=pages is here)
        for label, pages in GROUPS.items()
    ]
    return groups, [tab(label, endpoint, subject) for label, endpoint in here.items()]
