"""`wordwalk check`. The checker itself is imported late, so that other commands start no slower."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from webapp.cli.checking.gradescope import GradescopeGroup
from webapp.cli.console import note
from webapp.cli.options import dictionary_option
from webapp.cli.reading import load_text
from webapp.settings import Settings

if TYPE_CHECKING:
    from webapp.cli.checking.results import Results
    from webapp.core.checking.assignment import TaskName
    from webapp.running.programs.confinement import Confinement

Command = Callable[..., int]

NO_SANDBOX = "Running students' code. This is no sandbox: it can do all that you can."

level_option = click.option(
    "--level",
    metavar="LEVEL",
    help="Require a ladder (pass), a shortest one (good, the default) or all of those (excellent).",
)
assignment_option = click.option(
    "--assignment", metavar="FILE", help="The TOML file that describes the task."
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
    about = "A table of your own points and comments for some students."
    command = click.option("--overrides", metavar="FILE", help=about)(command)
    about = "Write a page for each student into this folder."
    return result_options(click.option("--feedback", metavar="DIR", help=about)(command))


@click.group(cls=GradescopeGroup)
def check() -> None:
    """Check a student's output or program, and name its bug.

    FILE is one student's output, or a folder or zip of a class's. The exit status is 0 when all
    is right, 1 for wrong, and 2 for not marked. A class gets 2 only if nobody is marked.
    """


@check.command()
@click.argument("file")
@dictionary_option
@assignment_option
@class_options
def morphs(file: str, **flags: Any) -> int:
    """Check a 1-morphs file."""
    return _results("morphs", file, **flags).of_output(file)


@check.command()
@click.argument("file")
@dictionary_option
@level_option
@click.option("--pairs", metavar="FILE", help="The pairs to answer, as lines or a spreadsheet.")
@assignment_option
@class_options
def ladders(file: str, **flags: Any) -> int:
    """Check ladders, or a whole console log that holds them."""
    return _results("ladder", file, **flags).of_output(file)


@check.command()
@click.argument("file")
@click.option("--text", metavar="FILE", help="The text that the program read.")
@click.option("-n", "n", metavar="N", help="The N that the program was given.")
@assignment_option
@class_options
def passage(file: str, **flags: Any) -> int:
    """Check a random writer's passages against their text."""
    return _results("writer", file, **flags).of_output(file)


@check.command(context_settings={"ignore_unknown_options": True})
@click.argument("task", type=click.Choice(["ladder", "morphs", "writer"]))
@click.argument("command", metavar="-- COMMAND...", nargs=-1, required=True)
@assignment_option
@level_option
@click.option("--timeout", metavar="S", help="Seconds allowed for a small case (10).")
@result_options
def program(task: "TaskName", command: tuple[str, ...], **flags: Any) -> int:
    """Run a program on cases made to expose bugs.

    This is no sandbox: the program can do all that you can, so run only code that you trust, or
    use a container. COMMAND may hold {dictionary}, {from}, {to}, {text}, {n}, {words} and {output}.
    Any answer that it does not take in that way is typed on its standard input.
    """
    from webapp.library.checking.assignments import make_plan
    from webapp.running.programs.program import check_program

    results = _results(task, *command, **flags)
    described = results.assignment
    note(NO_SANDBOX)
    in_place = not (described.opens or described.writes or described.files)
    return results.show_one(check_program(make_plan(described, load_text), command, in_place))


@check.command()
@click.argument("track", type=click.Choice(["ladder", "writer"]))
@click.argument("file")
@click.option("--stages", metavar="K", default="3", help="Mark only the first K stages (3).")
@assignment_option
@unconfined_option
@class_options
def functions(track: "TaskName", file: str, stages: str, unconfined: bool, **flags: Any) -> int:
    """Run the lab's checks on a Python file, or on a folder or zip of a class's files.

    The code is confined to a folder of its own, with no network.
    """
    from webapp.core.checking.lab.examination import points_up_to
    from webapp.core.checking.lab.stages import find_stage
    from webapp.library.lab import real_words
    from webapp.running.programs.functions import mark_functions

    results, last = _results(track, file, **flags), find_stage(track, stages)
    points_up_to(last, results.assignment)  # a mistake in the rubric blames no student
    confinement = _confinement(unconfined, file)
    mark = partial(mark_functions, last, results.assignment, real_words(), confinement)
    return results.of_each(file, mark)


@check.command("class")
@click.argument("assignment")
@click.argument("submissions")
@unconfined_option
@class_options
def whole_class(submissions: str, unconfined: bool, **flags: Any) -> int:
    """Build and run each student's source, as the TOML file ASSIGNMENT describes.

    SUBMISSIONS is a course site's zip, or a folder with a file or a folder for each student. Each
    program is confined to a folder of its own, with no network.
    """
    from webapp.cli.checking.results import show_progress
    from webapp.library.checking.assignments import make_plan
    from webapp.running.programs.whole_class import mark_class

    results = _results(None, submissions, **flags)
    students = results.students(submissions, as_one=bool(flags["gradescope"]))
    plan = make_plan(described := results.assignment, load_text)
    confinement = _confinement(unconfined, submissions, described.build, described.run)
    return results.show_class(mark_class(plan, students, confinement, show_progress))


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


def _results(task: "TaskName | None", *inputs: str, **flags: Any) -> "Results":
    from webapp.cli.checking.results import Results

    return Results(task, *inputs, **flags)


def _confinement(unconfined: bool, work: str, *lines: str) -> "Confinement | None":
    """A confinement that hides the class's `work`, and allows the teacher's command `lines`."""
    from webapp.running.programs.confinement import confine

    if unconfined:
        note(NO_SANDBOX)
        return None
    private = [Path(work), Settings.from_environment().data_dir]
    return confine(private, [word for line in lines for word in line.split()[:1]])
