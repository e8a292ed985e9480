"""`wordwalk check`. The checker itself is imported late, so that other commands start no slower."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from webapp.cli.checking.gradescope import GradescopeCommand
from webapp.cli.console import note
from webapp.cli.ladders import dictionary_option
from webapp.cli.reading import load_dictionary, load_text
from webapp.core.errors import InputError
from webapp.core.ngrams.index import Index
from webapp.settings import Settings

if TYPE_CHECKING:
    from webapp.core.checking.assignment import TaskName
    from webapp.running.programs.confinement import Confinement

Command = Callable[..., int]

NO_SANDBOX = "Running students' code. This is no sandbox: it can do all that you can."

level_option = click.option(
    "--level",
    metavar="LEVEL",
    help="Require a ladder (pass), a shortest one (good, the default) or all of those (excellent).",
)
unconfined_option = click.option(
    "--unconfined", is_flag=True, help="Let students' code do all that you can do."
)


def result_options(command: Command) -> Command:
    for option in (
        click.option("--points", metavar="P", help="Mark out of P points (10)."),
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
def morphs(file: str, dictionary: str | None, points: str | None, **options: Any) -> int:
    """Check a 1-morphs file."""
    from webapp.cli.checking.results import Results
    from webapp.core.checking.assignment import Assignment
    from webapp.core.checking.morphs.file_judge import MorphsChecker

    results = Results(Assignment("morphs").with_typed(points=points), file, dictionary, **options)
    return results.of_output(file, MorphsChecker(load_dictionary(dictionary)))


@check.command()
@click.argument("file")
@dictionary_option
@level_option
@click.option(
    "--pairs", metavar="FILE", help="The pairs to answer: lines, or a spreadsheet's rows."
)
@class_options
def ladders(
    file: str,
    dictionary: str | None,
    level: str | None,
    pairs: str | None,
    points: str | None,
    **options: Any,
) -> int:
    """Check ladders, or a whole console log that holds them."""
    from webapp.cli.checking.results import Results
    from webapp.core.checking.assignment import Assignment
    from webapp.core.checking.ladder.log_judge import LadderChecker, read_pairs
    from webapp.library.checking.files import read_pair_lines

    assignment = Assignment("ladder").with_typed(level=level, points=points)
    results = Results(assignment, file, dictionary, pairs, **options)
    named = read_pairs(read_pair_lines(pairs)) if pairs else []
    checker = LadderChecker(load_dictionary(dictionary), assignment.level, named)
    return results.of_output(file, checker, may_be_kit_cases=not named)


@check.command()
@click.argument("file")
@click.option("--text", metavar="FILE", required=True, help="The text that the program read.")
@click.option("-n", "n", metavar="N", required=True, help="The N that the program was given.")
@class_options
def passage(file: str, text: str, n: str, points: str | None, **options: Any) -> int:
    """Check a random writer's passages against their text."""
    from webapp.cli.checking.results import Results
    from webapp.core.checking.assignment import Assignment
    from webapp.core.checking.writer.log_judge import PassageChecker, best_of
    from webapp.library.checking.files import plain_or_none

    assignment = Assignment("writer").with_typed(n=n, points=points)
    results = Results(assignment, file, text, **options)
    # A program reads the file as it is, with any licence header that Wordwalk would leave out.
    readings = {
        " ".join(each.split()): each for each in (load_text(text), plain_or_none(text)) if each
    }
    checkers = [PassageChecker(Index(each, False), assignment.n[0]) for each in readings.values()]
    return results.of_output(file, best_of(checkers))


@check.command(context_settings={"ignore_unknown_options": True})
@click.argument("task", type=click.Choice(["ladder", "morphs", "writer"]))
@click.argument("command", metavar="-- COMMAND...", nargs=-1, required=True)
@click.option("--assignment", metavar="FILE", help="The TOML file that describes the task.")
@level_option
@click.option("--timeout", metavar="S", help="Seconds allowed for a small case (10).")
@result_options
def program(
    task: "TaskName",
    command: tuple[str, ...],
    assignment: str | None,
    level: str | None,
    timeout: str | None,
    points: str | None,
    **options: Any,
) -> int:
    """Run a program on cases made to expose bugs.

    This is no sandbox: the program can do all that you can, so run only code that you trust, or
    use a container. COMMAND may hold {dictionary}, {from}, {to}, {text}, {n}, {words} and {output}.
    Any answer that it does not take in that way is typed on its standard input.
    """
    from webapp.cli.checking.results import Results
    from webapp.core.checking.assignment import Assignment
    from webapp.library.checking.assignments import load_assignment, make_plan
    from webapp.running.programs.program import check_program

    described = load_assignment(assignment) if assignment else Assignment(task)
    if described.task != task:
        raise InputError(f"{assignment} describes the {described.task} task, not the {task} task.")
    described = described.with_typed(level=level, timeout=timeout, points=points)
    results = Results(described, *command, assignment, **options)
    note(NO_SANDBOX)
    in_place = not (described.opens or described.writes or described.files)
    return results.show_one(check_program(make_plan(described, load_text), command, in_place))


@check.command()
@click.argument("track", type=click.Choice(["ladder", "writer"]))
@click.argument("file")
@click.option("--stages", metavar="K", default="3", help="Mark only the first K stages (3).")
@unconfined_option
@class_options
def functions(
    track: "TaskName", file: str, stages: str, unconfined: bool, points: str | None, **options: Any
) -> int:
    """Run the lab's checks on a Python file, or on a folder or zip of a class's files.

    The code is confined to a folder of its own, with no network.
    """
    from webapp.cli.checking.results import Results
    from webapp.core.checking.assignment import Assignment
    from webapp.core.checking.lab.stages import find_stage
    from webapp.library.lab import real_words
    from webapp.running.programs.functions import mark_functions

    results = Results(Assignment(track).with_typed(points=points), file, **options)
    last, confinement = find_stage(track, stages), _confinement(unconfined, file)
    return results.of_each(file, partial(mark_functions, last, real_words(), confinement))


@check.command("class")
@click.argument("assignment")
@click.argument("submissions")
@click.option("--feedback", metavar="DIR", help="Write a page for each student into this folder.")
@unconfined_option
@class_options
def whole_class(
    assignment: str,
    submissions: str,
    feedback: str | None,
    unconfined: bool,
    points: str | None,
    **options: Any,
) -> int:
    """Build and run each student's source, as the TOML file ASSIGNMENT describes.

    SUBMISSIONS is a course site's zip, or a folder with a file or a folder for each student. Each
    program is confined to a folder of its own, with no network.
    """
    from webapp.cli.checking.results import Results, show_progress
    from webapp.library.checking.assignments import load_assignment, make_plan
    from webapp.library.checking.feedback import make_feedback_folder
    from webapp.running.programs.whole_class import mark_class

    described = load_assignment(assignment).with_typed(points=points)
    results = Results(described, assignment, submissions, **options)
    students = results.students(submissions, as_one=bool(options["gradescope"]))
    confinement = _confinement(unconfined, submissions, described.build, described.run)
    folder = make_feedback_folder(feedback, submissions) if feedback else None
    marks = mark_class(make_plan(described, load_text), students, confinement, show_progress)
    if folder:
        results.save_feedback(folder, marks)
    return results.show_class(marks)


@check.command()
@click.argument("assignment")
@click.option("--for", "site", type=click.Choice(["gradescope", "github"]), required=True)
@click.option("-o", "--output", metavar="ZIP", type=click.Path(path_type=Path), required=True)
def bundle(assignment: str, site: str, output: Path) -> int:
    """Pack the TOML file ASSIGNMENT as an autograder for Gradescope or GitHub Actions."""
    from webapp.library.checking.autograders import write_bundle

    write_bundle(assignment, site, output, load_text)
    step = "Upload it as the autograder" if site == "gradescope" else "Unpack it in the repository"
    note(f"Wrote {output}. {step}.")
    return 0


def _confinement(unconfined: bool, work: str, *lines: str) -> "Confinement | None":
    """A confinement that hides the class's `work`, and allows the teacher's command `lines`."""
    from webapp.running.programs.confinement import confine

    if unconfined:
        note(NO_SANDBOX)
        return None
    private = [Path(work), Settings.from_environment().data_dir]
    return confine(private, [word for line in lines for word in line.split()[:1]])
