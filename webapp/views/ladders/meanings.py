"""What a word means."""

from flask import Blueprint

from webapp.core.errors import InputError
from webapp.library import meanings
from webapp.services import services
from webapp.views.ladders.forms import chosen_dictionary, typed_word
from webapp.web.form import Form
from webapp.web.rendering import Page, Result, show

blueprint = Blueprint("ladder_meanings", __name__)


@blueprint.get("/meaning")
def meaning() -> Page:
    form = Form({"word": "ladder"})

    def work() -> Result:
        item, library = chosen_dictionary(form), services().library
        graph = library.graph(item)
        if not (word := graph.spell(typed_word(form, "word"))):
            raise InputError("Type a word first.", "word")
        found = meanings.clues_for(library, item).meaning(word)
        is_written = word in meanings.written_senses()
        return {"graph": graph, "word": word, "meaning": found, "is_written": is_written}

    return show("ladders/meaning", form, work)
