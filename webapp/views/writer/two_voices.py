"""Two voices side by side: a passage in each and one of the mix, and what sets each apart."""

from dataclasses import dataclass

from webapp.core.dice import read_seed
from webapp.core.errors import InputError
from webapp.core.ngrams.explanations.origins import copied_runs, evenly_mixed
from webapp.core.ngrams.model import Model
from webapp.core.ngrams.suiting import Suited, suited_to_all
from webapp.core.ngrams.voice.contrast import FEWEST_WORDS, TIMES_AS_OFTEN, Contrast, is_too_little
from webapp.core.ngrams.voice.habits import Habits, marks_to_compare
from webapp.core.ngrams.writer import Passage, Request
from webapp.services import services
from webapp.storage.items import Item
from webapp.views.writer.forms import settle_seed, source_of, writer_form
from webapp.views.writer.suiting import suited_fields
from webapp.web.form import link
from webapp.web.rendering import Page, Result, show
from webapp.web.visitor import choices, open_item

WORDS = 36
MIXING_N = 2  # two texts share too few longer phrases to take turns
BUNDLED_VERSE, BUNDLED_PROSE = ["blake", "sonnets"], ["austen", "alice"]


@dataclass(frozen=True)
class Sample:
    """A passage, and the `address` at which the writer goes on with it."""

    model: Model
    passage: Passage
    address: str


@dataclass(frozen=True)
class Voice:
    item: Item
    words: int
    is_verse: bool
    sample: Sample
    habits: Habits
    contrast: Contrast


def voices() -> Page:
    form = writer_form()

    def work() -> Result:
        first, *chosen = (open_item("text", each) for each in form.all("text")[:2])
        second = chosen[0] if chosen else _partner_for(first)
        if first.id == second.id:
            raise InputError("A text cannot be compared with itself. Choose another.", "voices")
        library, seed = services().library, read_seed(form["seed"])
        one, other = _voice(first, second, seed), _voice(second, first, seed)
        both = suited_to_all([library.suited(first), library.suited(second)])
        mix = _sample([first, second], both, min(both.n, MIXING_N), seed)
        return {
            "voices": [one, other],
            "mix": mix,
            "runs": copied_runs(mix.model, mix.passage.model_tokens),
            "marks": marks_to_compare(one.habits, other.habits),
            "is_too_little": is_too_little(library.words_of(first), library.words_of(second)),
            "address": link(".voices", text=[first.id, second.id], seed=seed),
        }

    figures = {"fewest_words": FEWEST_WORDS, "times_as_often": TIMES_AS_OFTEN}
    return settle_seed(form) or show("writer/voices", form, work, **figures)


def _partner_for(text: Item) -> Item:
    """The newest other upload for an upload, or else a bundled text: verse for verse."""
    others = [
        each
        for each in choices("text")
        if each.summary and not each.summary.lacks_spaces and each.id != text.id
    ]
    if others and not text.is_bundled:
        return others[0]
    bundled = BUNDLED_VERSE if services().library.suited(text).is_verse else BUNDLED_PROSE
    return open_item("text", next(each for each in bundled if each != text.id))


def _voice(text: Item, other: Item, seed: int) -> Voice:
    library = services().library
    words, suited = library.words_of(text).total, library.suited(text)
    sample = _sample([text], suited, suited.n, seed)
    return Voice(
        text, words, suited.is_verse, sample, library.habits(text), library.contrast(text, other)
    )


def _sample(texts: list[Item], suited: Suited, n: int, seed: int) -> Sample:
    model = Model([source_of(text) for text in texts], n)
    passage = evenly_mixed(
        model, Request(WORDS, line_breaks=suited.is_verse, blank_lines=False), seed
    )
    fields = suited_fields(suited) | {"n": n, "seed": passage.seed}
    return Sample(model, passage, link("writer.passages", text=[t.id for t in texts], **fields))
