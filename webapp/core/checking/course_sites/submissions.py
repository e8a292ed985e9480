"""Sort a class's files into students. A student's files are read only when it is their turn."""

import io
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePosixPath

from webapp.core.checking.course_sites import names
from webapp.core.checking.course_sites.names import Label, Site, Student
from webapp.core.checking.findings import NotMarked
from webapp.core.errors import InputError, quoted
from webapp.core.reading import ReadingLimits, SourceFile
from webapp.core.reading.archives import (
    StoredFile,
    files_in_zip,
    is_system_file,
    is_zip,
    natural_order,
)
from webapp.core.reading.budget import Budget
from webapp.core.reading.refusals import over_limit, size_in_words

_DEEPEST = 8  # the folders and zips that may stand around the students
_PACKED_DOCUMENTS = (".docx", ".odt", ".xlsx", ".ods", ".pptx", ".odp", ".epub", ".pages", ".jar")
_BY_PRODUCT = re.compile(
    r"(^|/)((__pycache__|node_modules|venv|site-packages)/|submission_metadata\.yml$)"
)
_SOURCE_CODE = re.compile(
    r"\.(py|ipynb|c|cc|cpp|h|hpp|java|class|jar|o|exe|js|rs|go)$", re.IGNORECASE
)


@dataclass(frozen=True)
class Submission:
    """One student's work. `load` returns its files, and raises InputError if it cannot.

    They are named as the student named them, and any zip among them is unpacked. `site` and `id`
    say where the work was downloaded from, and who the student is there.
    """

    student: str
    load: Callable[[], list[SourceFile]]
    site: Site | None = None
    id: str = ""


# A file under the student's own name for it, and whose it is.
Labelled = tuple[Label, StoredFile]


def is_archive(file: SourceFile) -> bool:
    """Return whether the file is a zip of files. A .docx or a .jar is a zip, but one thing."""
    return is_zip(file.data) and not file.name.lower().endswith(_PACKED_DOCUMENTS)


def is_source_code(file: SourceFile) -> bool:
    return _SOURCE_CODE.search(file.name) is not None


def one_submission(student: str, files: Sequence[StoredFile], limits: ReadingLimits) -> Submission:
    """The files as one student's work, whatever their names."""
    return Submission(student, partial(_load, files, limits))


def submissions_among(
    name: str, files: Iterable[StoredFile], limits: ReadingLimits, is_zipped: bool = True
) -> list[Submission]:
    """The students in the zip or folder of this name. The `limits` apply to each one.

    A student is all that a course site has labelled with their name, or else a file or a folder.
    A zip that holds nothing but one folder or zip stands for that one.
    """
    work: dict[Student, list[Labelled]] = defaultdict(list)
    for label, file in _sort(name, students_work(files), is_zipped, Budget(limits)):
        work[label.student].append((label, file))
    namesakes = Counter(student.name for student in work)
    return [
        Submission(
            f"{each.name} ({each.id})" if namesakes[each.name] > 1 and each.id else each.name,
            partial(_load_latest, work[each], limits),
            each.site,
            each.id,
        )
        for each in sorted(work, key=lambda student: natural_order(f"{student.name} {student.id}"))
    ]


def students_work(files: Iterable[StoredFile]) -> list[StoredFile]:
    """The files without those that a tool adds. Any that share a name are numbered, not lost."""
    named: dict[str, StoredFile] = {}
    for number, file in enumerate(files, 1):
        if not (is_system_file(file.path) or _BY_PRODUCT.search(file.path)):
            path = PurePosixPath(file.path.strip("./") or "unnamed")
            name = str(path.with_stem(f"{path.stem} ({number})") if str(path) in named else path)
            named[name] = replace(file, path=name)
    return list(named.values())


def _sort(
    folder: str, files: list[StoredFile], is_zipped: bool, budget: Budget, depth: int = 0
) -> list[Labelled]:
    """Label each file in a folder. The `budget` is for opening zips that may hold a class."""
    listing: dict[str, StoredFile | None] = {}
    contents: dict[str, list[StoredFile]] = defaultdict(list)
    for file in files:
        name, _, rest = file.path.partition("/")
        listing[name] = None if rest else file
        contents[name].append(replace(file, path=rest or name))
    labels = names.labels_in(folder, listing)
    if labels or any(map(names.is_form_folder, listing)):
        listing = {name: file for name, file in listing.items() if not names.is_sites_own(name)}
    found: list[Labelled] = []
    for name, lone in listing.items():
        if label := labels.get(name):
            own = [replace(lone, path=label.file)] if lone else contents[name]
            found += [(label, file) for file in own]
            continue
        stem = PurePosixPath(name).stem if lone else name
        within = _zipped(lone, budget) if lone else contents[name]
        inside = _sort(stem, within, bool(lone), budget, depth + 1) if depth < _DEEPEST else []
        students = {label.student for label, _ in inside}
        is_wrapping = len(listing) == 1 and any(is_zipped or each.site for each in students)
        if is_wrapping or _is_download(name, students):
            found += inside
        else:
            found += [(Label(Student(stem)), file) for file in contents[name]]
    return found


def _is_download(name: str, students: Collection[Student]) -> bool:
    """Whether a folder or zip among others is a site's download, such as one section's."""
    named = {each.name for each in students if each.site not in (None, Site.GOOGLE_FORMS)}
    return len(named) > 1 or (bool(students) and names.is_form_folder(name))


def _zipped(file: StoredFile, budget: Budget) -> list[StoredFile]:
    """The files in a .zip. One that cannot be opened is a student's, who will be told why."""
    with suppress(InputError):
        if file.path.lower().endswith(".zip"):
            return students_work(files_in_zip(file.path, io.BytesIO(_read(file, budget).data)))
    return []


def _load_latest(work: Sequence[Labelled], limits: ReadingLimits) -> list[SourceFile]:
    site = work[0][0].student.site
    rivals: dict[str, list[Labelled]] = defaultdict(list)
    for label, file in work:
        rivals[label.file if site is Site.GOOGLE_FORMS else ""].append((label, file))
    # A site's receipt is not one of the student's files, so it has no file name.
    files = [file for each in rivals.values() for file in _latest(each) if file.path]
    if not files:
        raise NotMarked(f"The latest attempt has no file. Look in {site} for any typed text.")
    return [
        SourceFile(file.name, names.without_canvas_heading(file.data))
        if (site, file.name) == (Site.CANVAS, "text.html")
        else file
        for file in _load(files, limits)
    ]


def _latest(work: Sequence[Labelled]) -> list[StoredFile]:
    *earlier, (time, attempt) = sorted({(label.time, label.attempt) for label, _ in work})
    for other_time, other in earlier:
        if other_time in ("", time):
            raise NotMarked(
                f"Wordwalk cannot tell which attempt is the later, {quoted(other)} or "
                f"{quoted(attempt)}. Take the earlier one out, and check again."
            )
    return [file for label, file in work if label.attempt == attempt]


def _load(files: Sequence[StoredFile], limits: ReadingLimits) -> list[SourceFile]:
    loaded: dict[str, SourceFile] = {}
    for number, file in enumerate(_unpacked(files, Budget(limits)), 1):
        name = f"{number}/{file.name}" if file.name in loaded else file.name
        loaded[name] = SourceFile(name, file.data)
    return list(loaded.values())


def _unpacked(files: Sequence[StoredFile], budget: Budget, depth: int = 0) -> Iterator[SourceFile]:
    """Each file, with a zip's own files in the folder where the zip was."""
    for stored in sorted(files, key=lambda file: natural_order(file.path)):
        budget.spend_files(stored.path, 1)
        if not is_archive(file := _read(stored, budget)):
            yield file
            continue
        budget.check_zip_depth(file.name, depth + 1)
        folder = PurePosixPath(file.name).parent
        inside = students_work(files_in_zip(file.name, io.BytesIO(file.data)))
        moved = [replace(each, path=str(folder / each.path)) for each in inside]
        yield from _unpacked(moved, budget, depth + 1)


def _read(file: StoredFile, budget: Budget) -> SourceFile:
    if file.size > budget.limits.file_bytes:
        limit = size_in_words(budget.limits.file_bytes)
        raise over_limit(file.path, f"is over the limit of {limit}. Hand in less.")
    budget.spend_unpacked(file.path, file.size)
    return SourceFile(file.path, file.read())
