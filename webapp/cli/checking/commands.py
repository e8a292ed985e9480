"""`wordwalk check`. The checker itself is imported late, so that other commands start no slower."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import click
from click.core import ParameterSource

from webapp.cli.checking.gradescope import GradescopeCommand
from webapp.cli.console import note
from webapp.cli.ladders import dictionary_option
from webapp.cli.reading import load_dictionary, load_text
from webapp.core.errors import InputError
from webapp.core.ngrams.index import Index
from webapp.core.ngrams.model import read_n
from webapp.core.numbers import decimal_number
from webapp.settings import Settings

if TYPE_CHECKING:
    from webapp.running.confinement import Confinement

Command = Callable[..., int]

NO_SANDBOX = "Running students' code. This is no sandbox: it can do all that you can."

level_option = click.option(
    "--level",
    type=click.Choice(["pass", "good", "excellent"], case_sensitive=False),
    default="good",
    help="Require a ladder (pass), a shortest one (good, the default) or all of those (excellent).",
)
unconfined_option = click.option(
    "--unconfined", is_flag=True, help="Let students' code do all that you can do."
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


def class_options(command: Command) -> Command:
    for site in ("Moodle", "Canvas"):
        about = f"Write a CSV for {site} to import. The work must be {site}'s own download."
        command = click.option(f"--{site.lower()}", metavar="FILE", help=about)(command)
    return result_options(command)


@click.group()
def check() -> None:
    """Check a student's output or program, and name its bug.

    FILE is one student's output, or a folder or zip of a class's. The exit status is 0 when all
    is right, 1 for wrong, and 2 for not marked. A class gets 2 only if nobody is marked.
    """


check.command_class = GradescopeCommand


@check.command()
@click.argument("file")
@dictionary_option
@class_options
def morphs(file: str, dictionary: str | None, **options: Any) -> int:
    """Check a 1-morphs file."""
    from webapp.cli.checking.results import Results
    from webapp.core.checking.assignment import Assignment
    from webapp.core.checking.morphs.file_judge import MorphsChecker

    results = Results(file, dictionary, **options)
    return results.of_files(file, MorphsChecker(load_dictionary(dictionary)), Assignment("morphs"))


@check.command()
@click.argument("file")
@dictionary_option
@level_option
@click.option(
    "--pairs", metavar="FILE", help="The pairs to answer: lines, or a spreadsheet's rows."
)
@class_options
def ladders(
    file: str, dictionary: str | None, level: str, pairs: str | None, **options: Any
) -> int:
    """Check ladders, or a whole console log that holds them."""
    from webapp.cli.checking.files import read_pair_lines
    from webapp.cli.checking.results import Results
    from webapp.core.checking.assignment import Assignment
    from webapp.core.checking.findings import Level
    from webapp.core.checking.ladder.log_judge import LadderChecker, read_pairs

    results = Results(file, dictionary, pairs, **options)
    named = read_pairs(read_pair_lines(pairs)) if pairs else []
    checker = LadderChecker(load_dictionary(dictionary), Level[level.upper()], named)
    return results.of_files(
        file, checker, None if named else Assignment("ladder", Level[level.upper()])
    )


@check.command()
@click.argument("file")
@click.option("--text", metavar="FILE", required=True, help="The text that the program read.")
@click.option("-n", "n", metavar="N", required=True, help="The N that the program was given.")
@class_options
def passage(file: str, text: str, n: str, **options: Any) -> int:
    """Check a random writer's passages against their text."""
    from webapp.cli.checking.files import plain_or_none
    from webapp.cli.checking.results import Results
    from webapp.core.checking.assignment import Assignment
    from webapp.core.checking.writer.log_judge import PassageChecker, best_of

    results, size = Results(file, text, **options), read_n(n)
    # A program reads the file as it is, with any licence header that Wordwalk would leave out.
    readings = {
        " ".join(each.split()): each for each in (load_text(text), plain_or_none(text)) if each
    }
    checkers = [PassageChecker(Index(each, False), size) for each in readings.values()]
    return results.of_files(file, best_of(checkers), Assignment("writer"))


@check.command(context_settings={"ignore_unknown_options": True})
@click.argument("task", type=click.Choice(["ladder", "morphs", "writer"]))
@click.argument("command", metavar="-- COMMAND...", nargs=-1, required=True)
@click.option("--assignment", metavar="FILE", help="The TOML file that describes the task.")
@level_option
@click.option("--timeout", metavar="S", default="10", help="Seconds allowed for a small case (10).")
@result_options
def program(
    task: Literal["ladder", "morphs", "writer"],
    command: tuple[str, ...],
    assignment: str | None,
    level: str,
    timeout: str,
    **options: Any,
) -> int:
    """Run a program on cases made to expose bugs.

    This is no sandbox: the program can do all that you can, so run only code that you trust, or
    use a container. COMMAND may hold {dictionary}, {from}, {to}, {text}, {n}, {words} and {output}.
    Any answer that it does not take in that way is typed on its standard input.
    """
    from webapp.cli.checking.assignment_file import load_assignment, make_plan
    from webapp.cli.checking.program import check_program
    from webapp.cli.checking.results import Results
    from webapp.core.checking.assignment import Assignment
    from webapp.core.checking.findings import Level

    described = load_assignment(assignment) if assignment else Assignment(task)
    if described.task != task:
        raise InputError(f"{assignment} describes the {described.task} task, not the {task} task.")
    if _was_given("level"):
        described = replace(described, level=Level[level.upper()])
    if _was_given("timeout"):
        described = replace(
            described, timeout=decimal_number(timeout, "The timeout", 0.1, 3600, "timeout")
        )
    if not _was_given("points"):
        options["points"] = described.points
    results = Results(*command, assignment, **options)
    note(NO_SANDBOX)
    in_place = not (described.opens or described.writes or described.files)
    return results.one(check_program(make_plan(described), command, in_place))


@check.command()
@click.argument("track", type=click.Choice(["ladder", "writer"]))
@click.argument("file")
@unconfined_option
@class_options
def functions(track: str, file: str, unconfined: bool, **options: Any) -> int:
    """Run the lab's checks on a Python file, or on a folder or zip of a class's files.

    The code is confined to a folder of its own, with no network.
    """
    from webapp.cli.checking.functions import mark_functions
    from webapp.cli.checking.results import Results

    results = Results(file, **options)
    return results.of_each(file, partial(mark_functions, track, _confinement(unconfined, file)))


@check.command("class")
@click.argument("assignment")
@click.argument("submissions")
@click.option("--feedback", metavar="DIR", help="Write a page for each student into this folder.")
@unconfined_option
@class_options
def whole_class(
    assignment: str, submissions: str, feedback: str | None, unconfined: bool, **options: Any
) -> int:
    """Build and run each student's source, as the TOML file ASSIGNMENT describes.

    SUBMISSIONS is a course site's zip, or a folder with a file or a folder for each student. Each
    program is confined to a folder of its own, with no network.
    """
    from webapp.cli.checking.assignment_file import load_assignment, make_plan
    from webapp.cli.checking.feedback import Feedback
    from webapp.cli.checking.results import Results
    from webapp.cli.checking.whole_class import mark_class

    described = load_assignment(assignment)
    if not _was_given("points"):
        options["points"] = described.points
    results = Results(assignment, submissions, **options)
    students = results.students(submissions, as_one=bool(options["gradescope"]))
    confinement = _confinement(unconfined, submissions, described.build, described.run)
    pages = Feedback(feedback, submissions, results.out_of) if feedback else None
    marks = mark_class(make_plan(described), students, confinement)
    if pages:
        pages.write(marks)
    return results.several(marks)


@check.command()
@click.argument("assignment")
@click.option("--for", "site", type=click.Choice(["gradescope", "github"]), required=True)
@click.option("-o", "--output", metavar="ZIP", type=click.Path(path_type=Path), required=True)
def bundle(assignment: str, site: str, output: Path) -> int:
    """Pack the TOML file ASSIGNMENT as an autograder for Gradescope or GitHub Classroom."""
    from webapp.cli.checking.bundle import write_bundle

    write_bundle(assignment, site, output)
    step = "Upload it as the autograder" if site == "gradescope" else "Unpack it in your template"
    note(f"Wrote {output}. {step}.")
    return 0


def _confinement(unconfined: bool, work: str, *lines: str) -> "Confinement | None":
    """It hides the students' `work`, and has the tools that start the teacher's own `lines`."""
    from webapp.running.confinement import confine

    if unconfined:
        note(NO_SANDBOX)
        return None
    private = [Path(work), Settings.from_environment().data_dir]
    return confine(private, [word for line in lines for word in line.split()[:1]])


def _was_given(flag: str) -> bool:
    return click.get_current_context().get_parameter_source(flag) is not ParameterSource.DEFAULT
