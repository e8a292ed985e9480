"""Load an assignment, with the files that it names, and make its cases."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from webapp.core.checking import cases
from webapp.core.checking.assignment import Assignment, read_assignment
from webapp.core.checking.rubric import points_of
from webapp.core.checking.runs import Plan
from webapp.core.errors import InputError
from webapp.core.reading.decoding import decode
from webapp.core.reading.pairs import read_pairs
from webapp.core.words import Pair
from webapp.library import bundled
from webapp.library.checking.files import is_class, load, read_pair_lines, read_plain


def load_assignment(name: str) -> Assignment:
    """The assignment in a file, with the paths in it made absolute."""
    if is_class(name):
        raise InputError(
            f"{name} is a zip or a folder. The assignment file comes first, and then the class's "
            "work, as in: wordwalk check class ladder.toml submissions.zip"
        )
    assignment, folder = read_assignment(decode(load(name)).text), Path(name).absolute().parent

    def found(key: str, path: str) -> str:
        if not path or (folder / path).exists():
            return path and str(folder / path)
        if key in ("dictionary", "text") and path in bundled.items():
            return path
        raise InputError(f"The assignment's {key} names {path}, which is not in {folder}.")

    pairs = assignment.pairs
    return replace(
        assignment,
        dictionary=found("dictionary", assignment.dictionary),
        text=found("text", assignment.text),
        pairs=found("pairs", pairs) if isinstance(pairs, str) else pairs,
        files=[found("files", path) for path in assignment.files],
    )


def make_plan(assignment: Assignment, load_text: Callable[[str], str]) -> Plan:
    """The assignment with its cases. `load_text` reads a text by its path or its bundled name."""
    pairs = pairs_of(assignment)
    has_own_data = assignment.dictionary or assignment.text or pairs
    planned = [*cases.small_cases(assignment), *cases.random_cases(assignment)]
    if has_own_data or "full-size" not in assignment.ignore:
        planned += cases.full_size_cases(assignment, _full_size_data(assignment, load_text), pairs)
    points_of(assignment, planned)  # a mistake in the rubric is raised now, and blames no student
    return Plan(assignment, planned)


def pairs_of(assignment: Assignment) -> list[Pair]:
    named = assignment.pairs
    return read_pairs(read_pair_lines(named) if isinstance(named, str) else "\n".join(named))


def _full_size_data(assignment: Assignment, load_text: Callable[[str], str]) -> str:
    """The instructor's own file as it is, or bundled data in ASCII, so that no locale matters."""
    if assignment.task == "writer":
        text = load_text(assignment.text or "hamlet")
        if assignment.text:
            return text
        return text.replace("’", "'").replace("...", " ").encode("ascii", "ignore").decode()
    name = assignment.dictionary or bundled.DEFAULT_DICTIONARY
    if Path(name).is_absolute():
        return read_plain(name)
    words = bundled.read_words(name)
    if assignment.word_length:
        words = [word for word in words if len(word) == assignment.word_length]
    return "".join(f"{word}\n" for word in sorted(words) if word.isascii() and word.isalpha())
