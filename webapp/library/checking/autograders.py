"""Pack an assignment and Wordwalk itself as an autograder for Gradescope or GitHub Actions."""

from collections.abc import Callable, Iterator
from importlib import metadata
from pathlib import Path

import webapp
from webapp.core.checking.assignment import Assignment
from webapp.core.errors import InputError
from webapp.core.zip_files import write_zip
from webapp.library import bundled
from webapp.library.checking.assignments import load_assignment, make_plan

# For each site: the folder in the zip for our files, and the place of each of its own scripts.
SITES = {
    "gradescope": ("", {"setup.sh": "setup.sh", "run_autograder": "run_autograder"}),
    "github": (
        ".wordwalk/",
        {"wordwalk.yml": ".github/workflows/wordwalk.yml", "grade.py": ".wordwalk/grade.py"},
    ),
}


def write_bundle(assignment: str, site: str, target: Path, load_text: Callable[[str], str]) -> None:
    described = load_assignment(assignment)
    make_plan(described, load_text)  # so that a mistake is found now, and not by the first student
    folder, scripts = SITES[site]
    own = dict(_assignment_files(assignment, described))
    if target.resolve() in (path.resolve() for path in own.values()):
        raise InputError(f"Writing the autograder to {target} would destroy it. Use another name.")
    files = {folder + name: path for name, path in [*own.items(), *_wordwalk_files()]}
    files |= {place: bundled.DATA / "autograders" / site / name for name, place in scripts.items()}
    contents = {name: path.read_bytes() for name, path in files.items()}
    requirements = "".join(f"{line}\n" for line in metadata.requires("wordwalk") or ())
    contents[f"{folder}wordwalk/requirements.txt"] = requirements.encode()
    write_zip(target, contents, mode=0o755)


def _assignment_files(name: str, assignment: Assignment) -> Iterator[tuple[str, Path]]:
    """The assignment and the files that it names, each at its place in the bundle."""
    folder = Path(name).absolute().parent
    yield "assignment/assignment.toml", Path(name)
    named = [assignment.dictionary, assignment.text, assignment.pairs, *assignment.files]
    for path in (
        Path(each) for each in named if isinstance(each, str) and Path(each).is_absolute()
    ):
        if ".." in path.parts or not path.is_relative_to(folder):
            raise InputError(
                f"Move {path.name} into the assignment's folder, and name it from there."
            )
        for file in _files_in(path):
            yield f"assignment/{file.relative_to(folder).as_posix()}", file


def _wordwalk_files() -> Iterator[tuple[str, Path]]:
    """The source, and the data that checking needs."""
    package = Path(webapp.__file__).parent
    for file in package.rglob("*.py"):
        if (inside := file.relative_to(package)).parts[0] not in ("bundled", "views"):
            yield f"wordwalk/webapp/{inside.as_posix()}", file
    for file in _files_in(bundled.DATA):
        if (inside := file.relative_to(bundled.DATA)).parts[0] not in ("meanings", "autograders"):
            yield f"wordwalk/data/{inside.as_posix()}", file


def _files_in(path: Path) -> list[Path]:
    return sorted(filter(Path.is_file, path.rglob("*"))) if path.is_dir() else [path]
