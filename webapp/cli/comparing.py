"""`wordwalk compare`."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from webapp.cli.console import note
from webapp.cli.options import dictionary_option, rule_options
from webapp.cli.reading import load_dictionary, refuse_to_overwrite
from webapp.core.dice import fresh_seed, read_seed
from webapp.core.errors import InputError, counted
from webapp.core.ladders.budget import BudgetedGraph
from webapp.core.ladders.rules import Rules
from webapp.core.ladders.searches import comparison
from webapp.core.ladders.searches.sampling import (
    USUAL_COUNT,
    USUAL_LENGTH,
    draw_pairs,
    usual_length,
)
from webapp.core.numbers import whole_number
from webapp.core.words import in_columns
from webapp.library.bundled import DEFAULT_DICTIONARY

PRINTED = ("from", "to", "algorithm", "steps", "expanded", "largest_frontier")


@click.command()
@click.option("--pairs", metavar="FILE", help="The pairs to search for, two words a line.")
@click.option("--count", metavar="K", help=f"Without --pairs, draw K pairs ({USUAL_COUNT}).")
@click.option("--length", metavar="L", help=f"Draw words of L letters ({USUAL_LENGTH}).")
@click.option("--seed", metavar="S", help="Draw the same pairs again.")
@dictionary_option
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("--csv", metavar="FILE", help="Also write the rows to this file.")
@rule_options
def compare(
    pairs: str | None,
    count: str | None,
    length: str | None,
    seed: str | None,
    dictionary: str | None,
    as_json: bool,
    csv: str | None,
    rules: Rules,
) -> None:
    """Run five searches on each pair of words, and count their work."""
    if pairs is not None and (count or length or seed):
        raise InputError("Give --pairs, or draw pairs with --count, --length and --seed, not both.")
    refuse_to_overwrite(csv, pairs, dictionary)
    graph = BudgetedGraph(load_dictionary(dictionary), sys.maxsize)
    if pairs is not None:
        chosen, drawn_by = _pairs_in(pairs), None
    else:
        wanted = whole_number(count or USUAL_COUNT, "The number of pairs", 1, 10**6)
        letters = whole_number(length or usual_length(graph), "The number of letters", 1, 10**6)
        drawn_by = read_seed(seed or fresh_seed())
        chosen = draw_pairs(graph, wanted, letters, drawn_by, rules.avoid)
        if not seed:
            note(f"Seed: {drawn_by}")
        if len(chosen) < wanted:
            note(f"This dictionary gave only {counted(len(chosen), 'pair')}.")
    each = comparison.moves_for_each(graph, chosen, rules)
    name, table = Path(dictionary or DEFAULT_DICTIONARY).name, list[comparison.Row]()
    for moves in each:  # one at a time, so that only one pair's expanded words are held
        table += comparison.rows(comparison.compare(graph, [moves]), name, moves.rules, drawn_by)
    if csv:
        Path(csv).write_bytes(comparison.as_csv(table))
    click.echo(json.dumps(table, ensure_ascii=False) if as_json else _aligned(table))


def _pairs_in(file: str) -> list[tuple[str, str]]:
    # The checker is slow to import, and other commands should not wait for it.
    from webapp.core.reading.pairs import read_pairs
    from webapp.library.checking.files import read_pair_lines

    return read_pairs(read_pair_lines(file))


def _aligned(table: Sequence[comparison.Row]) -> str:
    lines = [list(PRINTED)]
    lines += [["none" if row[key] is None else str(row[key]) for key in PRINTED] for row in table]
    return in_columns(lines)
