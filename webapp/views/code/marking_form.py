"""The checker's settings. An assignment file fills them in, so each can be seen and changed."""

from webapp.core.checking.assignment import Assignment, TaskName, read_assignment, typed_setting
from webapp.core.checking.logs import Checker
from webapp.core.errors import InputError, quoted
from webapp.core.ladders.budget import BudgetedGraph
from webapp.core.ladders.graph import Graph
from webapp.core.ladders.morphs import morph_file_length
from webapp.core.ngrams.index import Index
from webapp.core.reading import SourceFile
from webapp.core.reading.decoding import decode
from webapp.core.reading.pairs import pair_lines, read_pairs
from webapp.core.reading.summary import ReadResult, UploadKind
from webapp.library import bundled
from webapp.library.shelves import graph_of_list
from webapp.running.reader import Job
from webapp.services import services
from webapp.settings import MB
from webapp.views.code.sent_files import OWN_FILE, SentFiles
from webapp.views.ladders.forms import chosen_dictionary
from webapp.web.form import Form
from webapp.web.visitor import open_item

DEFAULTS = {
    "task": "ladder",
    "level": "good",
    "points": "10",
    "n": "3",
    "text": bundled.DEFAULT_TEXT,
    "unit": "words",
    "number": "n",
    "ring": "on",
}


def chosen_task(form: Form) -> TaskName:
    task: TaskName = typed_setting("task", form["task"])
    return task


def chosen_assignment(form: Form) -> Assignment:
    """What the assignment file says, if one was sent, with the settings that the form shows."""
    task = chosen_task(form)
    described = read_assignment(form["described"]) if form["described"] else Assignment(task)
    shown = {"ladder": ["level"], "morphs": [], "writer": ["unit", "number", "n"]}[task]
    typed = {key: form[key] for key in ("task", "points", *shown)}
    return described.with_typed(ring=form.is_on("ring"), **typed)


def fill_in(form: Form, sent: SentFiles) -> None:
    """Change the form to what the assignment file and the file of pairs say, if they were sent."""
    chosen = sent.chosen_in("assignment")
    described = [file for file in chosen if file.name.lower().endswith((".toml", ".toml.txt"))]
    if len(described) > 1:
        raise InputError("Choose just one assignment file.", "assignment")
    if described:
        form["described"] = decode(described[0]).text
        _describe(form, read_assignment(form["described"]), sent)
    named = [form["pairs_named"], *(form[k].removeprefix(OWN_FILE) for k in ("dictionary", "text"))]
    used = [*described, *map(sent.named, filter(None, named))]
    if unused := [file.name for file in chosen if file not in used]:
        message = f"{quoted(unused[0])} is not a .toml file, and no assignment names it."
        if not described:
            raise InputError(f"{message} Choose the assignment file with it.", "assignment")
        sent.notes.append(f"{message} It was not used.")
    _fill_in_pairs(form, sent)


def _describe(form: Form, assignment: Assignment, sent: SentFiles) -> None:
    form["task"], form["level"] = assignment.task, str(assignment.level)
    form["points"], form["unit"] = f"{assignment.points:g}", assignment.unit
    form["number"], form["ring"] = assignment.number, "on" if assignment.ring else "off"
    if len(assignment.n) == 1:
        form["n"] = assignment.n[0]
    for kind, name in (("dictionary", assignment.dictionary), ("text", assignment.text)):
        if name:
            is_bundled = name in bundled.items() and not sent.named(name)
            form[kind] = name if is_bundled else OWN_FILE + name
    if pairs := assignment.pairs:
        is_file = isinstance(pairs, str)
        form["pairs"], form["pairs_named"] = ("", pairs) if is_file else ("\n".join(pairs), "")


def _fill_in_pairs(form: Form, sent: SentFiles) -> None:
    name = form["pairs_named"]
    file: SourceFile | None = next(iter(sent.chosen_in("pairs_file")), None)
    if file := file or (sent.named(name) if name else None):
        try:
            form["pairs"] = pair_lines(file, sent.printed_text, sent.cells)
        except InputError as error:
            form["pairs"], form["pairs_named"] = "", name or file.name
            raise InputError(str(error), "pairs_file") from None
    if (name or file) and not form["pairs"].strip() and form["task"] == "ladder":
        raise InputError(
            f"The pairs are to come from {quoted(file.name if file else name)}, and this page has "
            "none from it. Choose that file, or type the pairs.",
            "pairs_file",
        )
    form["pairs_named"] = ""


def checker_for(assignment: Assignment, form: Form, sent: SentFiles) -> Checker:
    """The checker of outputs for an assignment, with the data that the form has chosen."""
    settings = services().settings
    if assignment.task == "writer":
        return Checker(assignment, _index(form, sent, characters=assignment.unit == "characters"))
    if assignment.task == "ladder":
        budgeted = BudgetedGraph(_graph(form, sent), settings.search_effort)
        return Checker(assignment, budgeted, pairs=read_pairs(form["pairs"]))
    graph = _graph(form, sent)
    if (size := morph_file_length(graph)) > settings.download_mb * MB:
        raise InputError(
            f"This dictionary's 1-morphs come to over {settings.download_mb} MB, which is too "
            "much for a page. Use the command wordwalk check morphs.",
            "dictionary",
        )
    if form["dictionary"].startswith(OWN_FILE):
        return Checker(assignment, graph)
    item, nbytes = chosen_dictionary(form), 100 * len(graph) + 2 * size
    return services().library.remember(
        item, f"1-morphs for {assignment}", lambda: Checker(assignment, graph), lambda _: nbytes
    )


def _graph(form: Form, sent: SentFiles) -> Graph:
    if own := _own_file(form, "dictionary", sent):
        return graph_of_list(own.content, own.language)
    return services().library.graph(chosen_dictionary(form))


def _index(form: Form, sent: SentFiles, characters: bool) -> Index:
    if own := _own_file(form, "text", sent):
        if characters and len(own.content) > (most := services().settings.character_text_mb) * MB:
            raise InputError(f"Characters work on texts of up to {most} MB. Use a part.", "text")
        return Index(own.content, characters, bundled.language(own.language))
    return services().library.index(open_item("text", form["text"]), characters)


def _own_file(form: Form, kind: UploadKind, sent: SentFiles) -> ReadResult | None:
    """The dictionary or text that the assignment names. It stays chosen while it is missing."""
    if not form[kind].startswith(OWN_FILE):
        return None
    if not (file := sent.named(name := form[kind].removeprefix(OWN_FILE))):
        raise InputError(
            f"The assignment's {kind} is {quoted(name)}, which this page does not have. Choose "
            f"that file under “Assignment file”, or pick the same {kind} from the list.",
            kind,
        )
    return sent.run_job(Job(kind, [file]))
