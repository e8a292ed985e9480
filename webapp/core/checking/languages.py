"""How to build and run a submission in Python, C, C++ or Java, when the assignment does not say."""

import json
import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from webapp.core.checking.findings import NotMarked
from webapp.core.reading import SourceFile

LANGUAGES = {".py": "Python", ".c": "C", ".java": "Java"} | dict.fromkeys(
    (".cpp", ".cc", ".cxx"), "C++"
)
TRACED = "./traced-program"
_TEST = re.compile(r"(^|/)tests?[/_.]|(Tests?|Tester|_tests?)\.\w+$")
_JAVA_MAIN = re.compile(r"^[^/*\n]*\bvoid\s+main\s*\(", re.MULTILINE)
_JAVA_PACKAGE = re.compile(r"^\s*package\s+([\w.]+)\s*;", re.MULTILINE)
_SAY_HOW = "Say how to start it with the assignment's keys build and run."


@dataclass(frozen=True)
class Recipe:
    """For Python, `build` only looks for syntax errors.

    C and C++ crash without naming a line, so `trace` builds a TRACED program that does name it.
    """

    build: Sequence[str]
    run: Sequence[str]
    trace: Sequence[str] = ()


def language_of(path: str) -> str | None:
    return LANGUAGES.get(PurePosixPath(path).suffix.lower())


def _as_source(file: SourceFile) -> SourceFile:
    """The file as a compiler needs it: without a byte-order mark, and a notebook as its code."""
    path = PurePosixPath(file.name)
    if path.suffix.lower() == ".ipynb":
        try:
            cells = json.loads(file.data)["cells"]
            code = "\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "code")
        except (ValueError, LookupError, TypeError, RecursionError):
            raise NotMarked(f"{path.name} cannot be read as a notebook. Save it again.") from None
        code = re.sub(r"(?m)^[%!]", "# ", code)  # these lines are for Jupyter, and not Python
        return SourceFile(str(path.with_suffix(".py")), code.encode(errors="replace"))
    if not language_of(file.name) and path.suffix.lower() not in (".h", ".hpp"):
        return file
    if file.data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        return SourceFile(file.name, file.data.decode("utf-16", "replace").encode())
    return SourceFile(file.name, file.data.removeprefix(BOM_UTF8))


def source_files(files: Sequence[SourceFile]) -> list[SourceFile]:
    """A student's files, ready to build. A notebook counts only if there is no other source."""
    has_source = any(language_of(file.name) for file in files)
    return [_as_source(f) for f in files if not (has_source and f.name.lower().endswith(".ipynb"))]


def recipe_for(sources: Mapping[str, str], supplied: Collection[str], python: str) -> Recipe:
    """`sources` maps each path to its code. A program among those `supplied` is the one to start.

    >>> recipe_for({"ladder.py": "import queue_tools", "queue_tools.py": ""}, [], "python3").run
    ['python3', './ladder.py']
    """
    paths = sorted(path for path in sources if path in supplied or not _TEST.search(path))
    paths = paths or sorted(sources)
    # An instructor may supply a driver for each language.
    languages = {language_of(path) for path in paths if path not in supplied}
    if languages == {"C", "C++"} or len(languages) != 1:
        found = " and ".join(sorted(filter(None, languages)))
        raise NotMarked(f"This work has source files in {found}.", _SAY_HOW)
    (language,) = languages
    paths = [path for path in paths if language_of(path) == language]
    files = [f"./{path}" for path in paths]  # so that no name is taken for a flag
    if language == "Python":
        code = "\n".join(sources[path] for path in paths)
        starts = [path for path in paths if not _is_imported(path, code)]
        start = _only(starts, supplied)
        used = [f"./{path}" for path in paths if path == start or path not in starts]
        return Recipe([python, "-I", "-Wignore", "-m", "py_compile", *used], [python, f"./{start}"])
    if language == "Java":
        start = _only([path for path in paths if _JAVA_MAIN.search(sources[path])], supplied)
        name = ".".join([*_JAVA_PACKAGE.findall(sources[start])[:1], PurePosixPath(start).stem])
        # In this encoding any byte is a character, so a comment in any language compiles.
        # With no source path, a file need not be in its package's folder, which a site flattens.
        build = ["javac", "-encoding", "ISO-8859-1", "-sourcepath", "", "-d", ".", *files]
        return Recipe(build, ["java", "-cp", ".", name])
    compiler = ["gcc"] if language == "C" else ["g++", "-std=gnu++17"]  # a Mac's default is older
    trace = [*compiler, "-g", "-fsanitize=address", "-o", TRACED, *files, "-lm"]
    return Recipe([*compiler, "-o", "program", *files, "-lm"], ["./program"], trace)


def _is_imported(path: str, code: str) -> bool:
    module = re.escape(PurePosixPath(path).stem)
    return module == "__init__" or bool(re.search(rf"(?m)^\s*(from|import)\b.*\b{module}\b", code))


def _only(starts: Sequence[str], supplied: Collection[str]) -> str:
    """The one file that starts the program: the instructor's, the only one, or one named main."""
    named_main = [path for path in starts if PurePosixPath(path).stem.lower() == "main"]
    for candidates in ([path for path in starts if path in supplied], starts, named_main):
        if len(candidates) == 1:
            return candidates[0]
    if not starts:
        raise NotMarked(
            "No file of this work starts a program.", "Add a driver with the key files."
        )
    raise NotMarked(f"Any of {', '.join(starts[:5])} could start this program.", _SAY_HOW)
