"""`wordwalk check`. The checker itself is imported late, so that other commands start no slower."""

from collections.abc import Callable
from typing import Any, Literal

import click

from webapp.cli.ladders import dictionary_option
from webapp.cli.reading import load_dictionary, load_text
from webapp.core.ngrams.index import Index
from webapp.core.ngrams.model import read_n
from webapp.core.numbers import decimal_number

Command = Callable[..., int]

level_option = click.option(
    "--level",
    type=click.Choice(["pass", "good", "excellent"], case_sensitive=False),
    default="good",
    help="Require a ladder (pass), a shortest one (good, the default) or all of those (excellent).",
)


def result_options(command: Command) -> Command:
    for option in (
        click.option("--points", metavar="P", default="10", help="Mark out of P points (10)."),
        click.option("--gradescope", metavar="FILE", help="Write Gradescope's results.json."),
        click.option("--csv", metavar="FILE", help="Write a row for each student to this file."),
        click.option("--json", "as_json", is_flag=True, help="Print JSON."),
    ):
        command = option(command)
    return command


@click.group()
def check() -> None:
    """Check a student's output or program, and name its bug.

    FILE is one student's output, or a folder or zip of a class's. The exit status is 0 when all
    is well, 1 with findings, and 2 for output that cannot be read.
    """


@check.command()
@click.argument("file")
@dictionary_option
@result_options
def morphs(file: str, dictionary: str | None, **options: Any) -> int:
    """Check a 1-morphs file."""
    from webapp.cli.check_results import Results
    from webapp.core.checking.morphs import MorphsChecker

    results = Results(file, dictionary, **options)
    return results.of_files(file, MorphsChecker(load_dictionary(dictionary)))


@check.command()
@click.argument("file")
@dictionary_option
@level_option
@click.option("--pairs", metavar="FILE", help="The pairs that must be answered, one on each line.")
@result_options
def ladders(
    file: str, dictionary: str | None, level: str, pairs: str | None, **options: Any
) -> int:
    """Check ladders, or a whole console log that holds them."""
    from webapp.cli.check_results import Results, read_plain
    from webapp.core.checking.findings import Level
    from webapp.core.checking.ladders import LadderChecker, read_pairs

    results = Results(file, dictionary, pairs, **options)
    named = read_pairs(read_plain(pairs)) if pairs else []
    checker = LadderChecker(load_dictionary(dictionary), Level[level.upper()], named)
    return results.of_files(file, checker)


@check.command()
@click.argument("file")
@click.option("--text", metavar="FILE", required=True, help="The text that the program read.")
@click.option("-n", "n", metavar="N", required=True, help="The N that the program was given.")
@result_options
def passage(file: str, text: str, n: str, **options: Any) -> int:
    """Check a random writer's passages against their text."""
    from webapp.cli.check_results import Results, plain_or_none
    from webapp.core.checking.passages import PassageChecker, best_of

    results, size = Results(file, text, **options), read_n(n)
    # A program reads the file as it is, with any licence header that Wordwalk would leave out.
    readings = {
        " ".join(each.split()): each for each in (load_text(text), plain_or_none(text)) if each
    }
    checkers = [PassageChecker(Index(each, False), size) for each in readings.values()]
    return results.of_files(file, best_of(checkers))


@check.command(context_settings={"ignore_unknown_options": True})
@click.argument("task", type=click.Choice(["ladder", "morphs", "writer"]))
@click.argument("command", metavar="-- COMMAND...", nargs=-1, required=True)
@level_option
@click.option("--timeout", metavar="S", default="10", help="Seconds allowed for a small case (10).")
@result_options
def program(
    task: Literal["ladder", "morphs", "writer"],
    command: tuple[str, ...],
    level: str,
    timeout: str,
    **options: Any,
) -> int:
    """Run a program on cases made to expose bugs.

    This is no sandbox: the program can do all that you can, so run only code that you trust, or
    use a container. COMMAND may hold {dictionary}, {from}, {to}, {text}, {n}, {words} and {output}.
    Any answer that it does not take in that way is typed on its standard input.
    """
    from webapp.cli.check_program import check_program
    from webapp.cli.check_results import Results
    from webapp.core.checking.findings import Level

    seconds = decimal_number(timeout, "The timeout", 0.1, 3600, "timeout")
    return Results(*command, **options).of_program(
        " ".join(command), lambda: check_program(task, command, Level[level.upper()], seconds)
    )
