"""`wordwalk ladder`, its dialogue, and `wordwalk morphs`."""

import json
import sys
from itertools import islice
from pathlib import Path

import click

from webapp.cli.console import ask, ask_until_good, describe, dialogue, note
from webapp.cli.options import dictionary_option, rule_options
from webapp.cli.reading import load_dictionary, note_licence, refuse_to_overwrite
from webapp.core.errors import InputError, counted
from webapp.core.ladders.budget import BudgetedGraph
from webapp.core.ladders.ladders import Ladders
from webapp.core.ladders.many_pairs import Answer, answer_pairs, answers_as_csv
from webapp.core.ladders.morphs import morph_lines
from webapp.core.ladders.rules import Rules, RuleWouldHelp
from webapp.core.ladders.search import find_ladders
from webapp.core.ladders.solution import advice
from webapp.core.numbers import whole_number

DEFAULT_LIMIT = 1000


@click.command()
@click.argument("first", metavar="[FROM", required=False)
@click.argument("second", metavar="TO]", required=False)
@dictionary_option
@click.option("--pairs", metavar="FILE", help="Answer many pairs, two words a line.")
@click.option("--csv", metavar="FILE", help="With --pairs, also write the rows to this file.")
@click.option("--limit", metavar="K", help="List at most K ladders (1000).")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@rule_options
def ladder(
    first: str | None,
    second: str | None,
    dictionary: str | None,
    pairs: str | None,
    csv: str | None,
    limit: str | None,
    as_json: bool,
    rules: Rules,
) -> int:
    """List every shortest ladder between two words. With no words, ask for them."""
    if pairs is not None:
        if first is not None or limit is not None:
            raise InputError("--pairs gives one ladder a pair, so it takes no words or --limit.")
        _answer_pairs(pairs, dictionary, rules, as_json, csv)
        return 0
    if csv is not None:
        raise InputError("--csv goes with --pairs, as in: wordwalk ladder --pairs FILE --csv FILE")
    most = DEFAULT_LIMIT if limit is None else whole_number(limit, "The limit", 0, 10**18)
    if first is None and not as_json:
        _ladder_dialogue(dictionary, rules)
        return 0
    if first is None or second is None:
        raise InputError("Give two words, as in: wordwalk ladder code data")
    graph = load_dictionary(dictionary)
    try:
        found = find_ladders(graph, first, second, rules)
    except RuleWouldHelp as error:
        flag = error.rule.replace("_", "-")
        raise InputError(f"{describe(error)} To allow it, add --{flag}.") from error
    if as_json:
        ladders = list(islice(found, most))
        answer = {"steps": found.steps, "count": found.count, "ladders": ladders}
        click.echo(json.dumps(answer, ensure_ascii=False))
    else:
        _print_ladders(found, most)
    if limit is None and found.count > most:
        note(f"These are the first {most:,}. Use --limit for more.")
    if unknown := sorted(word for word in found.rules.avoid if word not in graph):
        note(f"Not in the dictionary, so there was no need to avoid: {', '.join(unknown)}")
    return 0 if found else 1


@click.command()
@dictionary_option
@click.option("-o", "--output", metavar="FILE", help="Write to this file.")
def morphs(dictionary: str | None, output: str | None) -> None:
    """List each word with the words one letter away."""
    lines = morph_lines(load_dictionary(dictionary))
    if dictionary:
        note_licence(dictionary)
    if output in (None, "-"):
        sys.stdout.writelines(lines)
    else:
        refuse_to_overwrite(output, dictionary)
        with Path(output).open("w", encoding="utf-8", newline="\n") as file:
            file.writelines(lines)


def _answer_pairs(
    file: str, dictionary: str | None, rules: Rules, as_json: bool, csv: str | None
) -> None:
    # The checker is slow to import, and other commands should not wait for it.
    from webapp.core.reading.pairs import words_by_line
    from webapp.library.checking.files import read_pair_lines

    refuse_to_overwrite(csv, file, dictionary)
    lines = list(words_by_line(read_pair_lines(file)).values())
    answers = answer_pairs(BudgetedGraph(load_dictionary(dictionary), sys.maxsize), lines, rules)
    if csv:
        Path(csv).write_bytes(answers_as_csv(answers))
    if as_json:
        click.echo(json.dumps([answer.as_row() for answer in answers], ensure_ascii=False))
    else:
        click.echo("\n".join(f"{each.pair}: {_in_words(each)}" for each in answers))


def _in_words(answer: Answer) -> str:
    if not (answer.steps and answer.count and answer.ladder):
        return answer.problem or "no ladder"
    figures = f"{counted(answer.steps, 'step')}, {counted(answer.count, 'shortest ladder')}"
    return f"{figures}: {' → '.join(answer.ladder)}"


def _print_ladders(found: Ladders, most: int) -> None:
    if found.steps is None:
        reaches = [
            f"{end} can reach {counted(advice.count_reachable(found, end) or 0, 'other word')}"
            for end in (found.start, found.end)
        ]
        click.echo(f"No ladder exists{_under(found.rules)}: {', and '.join(reaches)}.")
        return
    click.echo(f"{counted(found.steps, 'step')}, {counted(found.count, 'shortest ladder')}")
    for each in islice(found, most):
        click.echo(" → ".join(each))


def _under(rules: Rules) -> str:
    return f" under these rules ({rules.in_words()})" if rules.in_words() else ""


def _ladder_dialogue(dictionary: str | None, rules: Rules) -> None:
    with dialogue(
        "Wordwalk ladders: name two words, and get from one to the other a letter at a time.\n"
        "Press Enter at the first question to use the bundled dictionary."
    ):
        if dictionary:
            graph = load_dictionary(dictionary)
        else:
            graph = ask_until_good(
                "Dictionary file name?", lambda name: load_dictionary(name or None)
            )
        while (first := ask("\nWord #1 (or Enter to quit):")) and (
            second := ask("Word #2 (or Enter to quit):")
        ):
            try:
                found = find_ladders(graph, first, second, rules)
            except InputError as error:
                click.echo(describe(error))
                continue
            if found:
                click.echo(f"A shortest ladder from {found.end} back to {found.start}:")
                click.echo(" ".join(reversed(found.ladder(0))))
            else:
                click.echo(
                    f"No ladder exists from {found.end} back to {found.start}{_under(rules)}."
                )
