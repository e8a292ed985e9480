"""What the names in a course site's download say: whose work, which attempt, and which file.

Canvas        leeann_LATE_1201_5001_Ladder-1.java, or leeann_1201_text.html for typed text
Moodle        Ann Lee_12_assignsubmission_file/Ladder.java, or the same with _ for the /
Blackboard    Ladders_alee_attempt_2026-03-04-15-04-05_Ladder.java, beside a receipt
Brightspace   101-202 - Ann Lee - Mar 4, 2026 304 PM/Ladder.java, or the same with " - " for the /
Google Forms  Your program (File responses)/Ladder - Ann Lee.java
"""

import os
import re
from collections import Counter
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from webapp.core.errors import InputError
from webapp.core.reading.archives import StoredFile


class Site(StrEnum):
    CANVAS = "Canvas"
    MOODLE = "Moodle"
    BLACKBOARD = "Blackboard"
    BRIGHTSPACE = "Brightspace"
    GOOGLE_FORMS = "Google Forms"


@dataclass(frozen=True)
class Student:
    """`id` is the site's identifier for the student, if the download has it."""

    name: str
    site: Site | None = None
    id: str = ""


@dataclass(frozen=True)
class Label:
    """What a file's or a folder's name says. `file` is the student's own name for the file.

    Of two `attempt`s, the later has the greater `time`, which is empty if it is not known.
    """

    student: Student
    file: str = ""
    attempt: str = ""
    time: str = ""


# The files in a folder, by their names. A folder within it stands as None.
Listing = Mapping[str, StoredFile | None]

_LONGEST_NAME, _LONGEST_RECEIPT = 255, 100_000
_CANVAS = re.compile(
    r"(?:(?:LATE_)?(?P<anonymous>anon_[A-Za-z0-9]{5})|(?P<name>.+?)(?:_LATE|_late)?_(?P<id>[1-9]\d*))"
    r"_(?:(?P<file_id>[1-9]\d*)_(?P<file>.+)|(?P<typed>text|link)\.html)"
)
# To a name that the student has used before, it adds -1, -2 and so on, and then a UUID.
_CANVAS_ADDS = re.compile(r"-(\d{1,2}|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})(?=(\.\w+)*$)")
_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)")
_BLACKBOARD = re.compile(
    r"(?P<start>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d+)+)(?:_(?P<file>.+)|\.txt)?"
)
_BRIGHTSPACE = re.compile(r"(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<date>.+?)(?: - (?P<file>.+))?")
_GOOGLE_FORMS = re.compile(r"(?P<stem>.+) - (?P<name>.+?) ?(?:\(\d+\))?(?P<ending>\.\w+)?")
_SITES_OWN = re.compile(r"index\.html?|.* \(Responses\)\.\w+", re.IGNORECASE)


def is_form_folder(name: str) -> bool:
    return "(File responses)" in name


def is_sites_own(name: str) -> bool:
    """Whether this is Brightspace's index of a download, or a form's sheet of answers."""
    return _SITES_OWN.fullmatch(name) is not None


def labels_in(folder: str, listing: Listing) -> dict[str, Label]:
    """The label of each name in the folder that a course site made."""
    listing = {name: file for name, file in listing.items() if len(name) <= _LONGEST_NAME}
    if is_form_folder(folder):
        return _google_forms(listing)
    return _canvas(listing) | _brightspace(listing) | _blackboard(listing) | _moodle(listing)


def without_canvas_heading(page: bytes) -> bytes:
    """What a student typed into Canvas, without the title and name that Canvas puts above it."""
    start, _, rest = page.partition(b"<h1>")
    return start + rest.partition(b"</h1>")[2] if b"</h1>" in rest else page


def _matches(pattern: re.Pattern[str], names: Collection[str]) -> dict[str, re.Match[str]]:
    return {name: found for name in names if (found := pattern.fullmatch(name))}


def _canvas(listing: Listing) -> dict[str, Label]:
    matches = _matches(_CANVAS, listing)
    uses = Counter(found.group("name", "id", "file_id") for found in matches.values())
    labels = {}
    for name, found in matches.items():
        # Canvas numbers each file, so hw_1_2_ann.txt and hw_1_2_bo.txt are not one student's.
        if len(found["file_id"] or "") > 2 or uses[found.group("name", "id", "file_id")] == 1:
            student = Student(found["anonymous"] or found["name"], Site.CANVAS, found["id"] or "")
            labels[name] = Label(student, found["file"] or f"{found['typed']}.html")
    first = {name: _CANVAS_ADDS.sub("", each.file) for name, each in labels.items()}
    taken = Counter((label.student, first[name]) for name, label in labels.items())
    return {
        name: Label(label.student, first[name]) if taken[label.student, first[name]] == 1 else label
        for name, label in labels.items()
    }


def _moodle(listing: Listing) -> dict[str, Label]:
    return {
        name: Label(Student(found["name"], Site.MOODLE, found["id"] or ""), found["file"])
        for name, found in _matches(_MOODLE, listing).items()
    }


def _blackboard(listing: Listing) -> dict[str, Label]:
    """A name starts with the task's title and the user's name, and either may hold underscores."""
    matches = _matches(_BLACKBOARD, listing)
    starts = [found["start"] for found in matches.values()]
    title = os.path.commonprefix(starts).rpartition("_")[0]  # noqa: RUF071 (these are no paths)
    users = {start: start.removeprefix(f"{title}_") for start in starts}
    for name, found in matches.items():
        user = "" if found["file"] else _user_on_receipt(listing[name])
        if user and found["start"].endswith(f"_{user}"):
            users[found["start"]] = user
    return {
        name: Label(
            Student(users[found["start"]], Site.BLACKBOARD, found["start"]),
            found["file"] or "",
            found["time"],
            found["time"],
        )
        for name, found in matches.items()
    }


def _user_on_receipt(receipt: StoredFile | None) -> str:
    """The user's name from a first line such as "Name: Ann Lee (ann_lee)"."""
    with suppress(InputError):
        if receipt and receipt.size <= _LONGEST_RECEIPT:
            line = receipt.read().decode(errors="replace").partition("\n")[0]
            return line.strip().rpartition("(")[2].removesuffix(")")
    return ""


def _brightspace(listing: Listing) -> dict[str, Label]:
    labels = {}
    for name, found in _matches(_BRIGHTSPACE, listing).items():
        student = Student(found["name"], Site.BRIGHTSPACE, found["id"])
        if listing[name] and not found["file"]:  # there is no date, only the file's name
            labels[name] = Label(student, found["date"])
        else:
            labels[name] = Label(student, found["file"] or "", found["date"], _time(found["date"]))
    return labels


def _time(date: str) -> str:
    """Brightspace's date in a form that sorts, or nothing if its month is not named in English.

    >>> _time("Mar 4, 2026 104 PM")
    '2026-03-04 13:04:00'
    """
    plain = re.sub(r" (\d{3})(?=( [AP]M)?$)", r" 0\1", " ".join(date.replace(",", " ").split()))
    for day in ("%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y"):
        for hour in ("%I%M %p", "%H%M"):
            with suppress(ValueError):
                return str(datetime.strptime(plain, f"{day} {hour}"))
    return ""


def _google_forms(listing: Listing) -> dict[str, Label]:
    """The names have no dates, so a file that was sent twice goes by when each was saved."""
    return {
        name: Label(
            Student(found["name"], Site.GOOGLE_FORMS),
            found["stem"] + (found["ending"] or ""),
            name,
            file.saved,
        )
        for name, found in _matches(_GOOGLE_FORMS, listing).items()
        if (file := listing[name])
    }
