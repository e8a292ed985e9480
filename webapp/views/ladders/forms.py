"""The fields that the ladder pages share."""

from collections.abc import Sequence
from dataclasses import fields

from webapp.core.errors import InputError, quoted
from webapp.core.ladders.budget import BudgetedGraph
from webapp.core.ladders.examples import example_pair, example_word
from webapp.core.ladders.game.puzzles import make_puzzles
from webapp.core.ladders.graph import Graph
from webapp.core.ladders.ladders import Ladders
from webapp.core.ladders.rules import CLASSIC, Rules, check_word, split_words
from webapp.core.words import letter_count
from webapp.library.bundled import DEFAULT_DICTIONARY, dictionary_or_english
from webapp.services import services
from webapp.storage.items import Item
from webapp.web.form import Form
from webapp.web.masking import shown
from webapp.web.visitor import open_item

RULE_FIELDS = [field.name for field in fields(Rules)]


def chosen_dictionary(form: Form) -> Item:
    return shown(open_item("dictionary", form["dictionary"] or DEFAULT_DICTIONARY))


def chosen_graph(form: Form, budgets: int = 1) -> BudgetedGraph:
    """The dictionary's graph, with the search budget for one page. Ask once for each page."""
    graph = services().library.graph(chosen_dictionary(form))
    return BudgetedGraph(graph, budgets * services().settings.search_effort)


def chosen_pair(form: Form, graph: Graph, example: Sequence[str] = ()) -> tuple[str, str]:
    """The two words as typed or, on a page opened without any, an example."""
    if not form.was_sent("from", "to"):
        wished = example or dictionary_or_english(graph.language.code).pair
        form["from"], form["to"] = example_pair(graph, wished)
    return typed_word(form, "from"), typed_word(form, "to")


def chosen_word(form: Form, graph: Graph) -> str:
    """The dictionary's word that was typed or, on a page opened without any, an example."""
    if not (form.was_sent("word") or form["word"]):
        entry = dictionary_or_english(graph.language.code)
        form["word"] = example_word(graph, entry.word, entry.pair)
    return check_word(graph, typed_word(form, "word"))


def chosen_puzzles(
    form: Form,
    graph: Graph,
    seed: int,
    count: int,
    rules: Rules = CLASSIC,
    preferred: Graph | None = None,
) -> list[Ladders]:
    form["length"] = form["length"] or 4
    form["difficulty"] = form["difficulty"] or "medium"
    length = form.number("length", "The number of letters", 2, services().settings.word_letters)
    return make_puzzles(graph, length, form["difficulty"], seed, count, rules, preferred)


def typed_word(form: Form, field: str) -> str:
    longest = services().settings.word_letters
    if letter_count(form[field].strip()) > longest:
        raise InputError(f"{quoted(form[field])} is over the limit of {longest} letters.", field)
    return form[field]


def chosen_rules(form: Form) -> Rules:
    return Rules(
        frozenset(split_words(",".join(form.all("avoid")))),
        form.is_on("add_remove"),
        form.is_on("any_ends"),
        form.is_on("everyday"),
    )


def address_under(form: Form, rules: Rules) -> str:
    """The first page of the same pair under other rules."""
    return form.address(
        avoid=",".join(sorted(rules.avoid)),
        add_remove=rules.add_remove,
        any_ends=rules.any_ends,
        everyday=rules.everyday,
        page=None,
    )
