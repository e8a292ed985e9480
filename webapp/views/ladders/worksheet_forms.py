"""From the fields of the worksheet page to a sheet."""

from dataclasses import dataclass, replace

from webapp.core.dice import fresh_seed, read_seed
from webapp.core.ladders.budget import BudgetedGraph
from webapp.core.ladders.graph import Graph
from webapp.core.ladders.rules import Rules
from webapp.core.ladders.worksheets import exercises, word_lists
from webapp.core.ladders.worksheets.clues import Clues
from webapp.core.ladders.worksheets.exercises import MOST_PAIRS, Worksheet
from webapp.core.ladders.worksheets.handouts import Handout, gap_for, instructions_for, rungs_of
from webapp.core.ladders.worksheets.typed_lists import (
    is_same_list,
    lines_of,
)
from webapp.core.words import Word, without_excess_accents
from webapp.library import bundled
from webapp.library import clues as bundled_clues
from webapp.services import services
from webapp.storage.items import Item
from webapp.views.ladders.forms import chosen_dictionary, chosen_graph, chosen_puzzles, chosen_rules
from webapp.web.form import Form
from webapp.web.masking import shown
from webapp.web.visitor import open_item

CLUE_FIELD = "clue."
# The fields that belong to each way of making a sheet.
SOURCES = {
    "words": ["words", "list"],
    "pairs": ["pairs"],
    "puzzles": ["count", "length", "difficulty"],
}


@dataclass(frozen=True)
class Draft:
    """A sheet that is not yet saved. The `unclued` words have only letters for clues."""

    graph: Graph
    sheet: Worksheet
    handout: Handout
    unclued: list[Word]


def draft(form: Form) -> Draft:
    """The sheet that the fields ask for, before the teacher's own wording."""
    item, library, graph = chosen_dictionary(form), services().library, chosen_graph(form)
    form["avoid"] = list(map(without_excess_accents, form.all("avoid")))
    rules = replace(chosen_rules(form), any_ends=False)
    if not form["words"] and exercises.is_plain_list(lines_of(form["pairs"], "pairs")):
        form["words"], form["pairs"] = form["pairs"], None
    is_list = bool(form["words"] or form["list"]) or (
        form.was_sent("words") and not form.was_sent("pairs")
    )
    form["clues"] = form["clues"] or is_list
    clues, shows_clues = bundled_clues.for_sheets(library, item), form.is_on("clues")
    uploaded = shown(open_item("dictionary", form["list"])) if form["list"] else None
    if uploaded:
        clues = replace(clues, own={**clues.own, **library.meanings(uploaded)})
    if is_list:
        sheet = _of_list(form, uploaded, graph, rules, clues, _fillers(item))
    elif form.was_sent("pairs"):
        lines = lines_of(form["pairs"], "pairs")
        fillers = _fillers(item) if shows_clues else None
        sheet = exercises.make_worksheet(graph, lines, rules, fillers)
    else:
        form["count"] = form["count"] or 8
        wanted = form.number("count", "The number of puzzles", 1, MOST_PAIRS)
        fillers = _fillers(item)
        puzzles = chosen_puzzles(form, graph, read_seed(form["seed"]), wanted, rules, fillers)
        sheet = exercises.worksheet_of_puzzles(puzzles, wanted, fillers)
    clues = replace(clues, own={**clues.own, **sheet.meanings})
    language = item.language
    say = bundled.phrases(language)
    handout = Handout(
        title=say["title" if sheet.exercises else "gaps"],
        instructions=instructions_for(sheet.exercises, rules, shows_clues, say),
        ladders=[rungs_of(each, clues if shows_clues else None, say) for each in sheet.exercises],
        ways=[exercise.answer_count for exercise in sheet.exercises],
        dictionary=item.id,
        language=language,
        rules=rules,
        shows_steps=form.is_on("steps"),
        gaps=[gap_for(word, clues.clue(word) if shows_clues else "", say) for word in sheet.gaps],
    )
    unedited = [word for word in handout.clues if not form[CLUE_FIELD + word]]
    return Draft(graph, sheet, handout, [w for w in unedited if shows_clues and not clues.clue(w)])


def _fillers(item: Item) -> Graph:
    fillers = bundled_clues.fillers(services().library, item)
    return BudgetedGraph(fillers, services().settings.search_effort)


def _of_list(
    form: Form, uploaded: Item | None, graph: Graph, rules: Rules, clues: Clues, fillers: Graph
) -> Worksheet:
    """The sheet for the typed words or, if there are none, for the uploaded list's first words."""
    library, clued = services().library, form.is_on("clues")
    if form["words"].strip() or not uploaded:
        return word_lists.worksheet_of_words(graph, form["words"], rules, clues, fillers, clued)
    wanted = word_lists.MOST_WORDS + 1  # one more, so that the page can say where it stopped
    lines = library.content(uploaded).split("\n", wanted)[:wanted]
    entries = {line: clues.own.get(line, "") for line in lines if line}
    entries |= library.phrases(uploaded)
    return word_lists.worksheet_of_upload(graph, entries, rules, clues, fillers, clued)


def with_wording(form: Form, handout: Handout) -> Handout:
    clues = {word: form[CLUE_FIELD + word] for word in handout.clues}
    return handout.edited(form["title"], form["instructions"], clues)


def wording_fields(form: Form) -> list[str]:
    return ["title", "instructions", *sorted(n for n in form.sent if n.startswith(CLUE_FIELD))]


def drop_unchanged_wording(form: Form, handout: Handout) -> None:
    """Remove the wording that the teacher left as it was, to keep the address short."""
    usual = {CLUE_FIELD + word: clue for word, clue in handout.clues.items()}
    usual |= {"title": handout.title, "instructions": handout.instructions}
    for name in wording_fields(form):
        if form[name].split() == usual.get(name, form[name]).split():
            form[name] = None


def drop_wording_of_another_sheet(form: Form) -> None:
    """Remove the teacher's wording, unless the new sheet is the last one with small changes."""
    if not is_same_list(form["worded_for"], subject(form)):
        for name in wording_fields(form):
            form[name] = None
    form["worded_for"] = None


def subject(form: Form) -> str:
    """What a sheet is made from: its words, its pairs, its uploaded list or its seed."""
    return form["words"] or form["pairs"] or form["list"] or form["seed"]


def keep_chosen_source(form: Form) -> None:
    """Remove the fields of the two ways of making a sheet that were not chosen.

    Enter presses the button for words, so pairs are taken instead if only they were filled in.
    """
    source = form["make"]
    if source == "words" and not (form["words"].strip() or form["list"]) and form["pairs"].strip():
        source = "pairs"
    for name in (name for other in SOURCES if other != source for name in SOURCES[other]):
        form[name] = None
        form.sent.discard(name)
    form["make"], form["clues"] = None, int(form.is_on("clues"))
    form["seed"] = fresh_seed() if source == "puzzles" else None
