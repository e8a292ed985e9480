"""Students' names, real and made up, and the names and codes of classes."""

import re
import secrets
import unicodedata
from collections.abc import Sequence, Set

from webapp.core.errors import InputError, quoted
from webapp.core.names import LONGEST_NAME, tidy_name

_ADJECTIVES = """
    Agile Alert Amber Bold Brave Breezy Bright Calm Cheery Clever Cosmic Curious Daring Eager
    Fair Fearless Gentle Glad Golden Happy Honest Jolly Keen Kind Lively Loyal Lucky Merry Mighty
    Nimble Noble Patient Plucky Polite Proud Quick Silver Sunny Swift Wise
"""
_ANIMALS = """
    Alpaca Badger Bison Cheetah Condor Crane Dingo Dolphin Eagle Falcon Ferret Finch Gazelle Gecko
    Heron Ibis Jaguar Kestrel Koala Lemur Leopard Lion Llama Lynx Marten Meerkat Moose Ocelot Osprey
    Otter Owl Panda Penguin Puffin Raven Robin Salmon Tiger Toucan Zebra
"""
NAMES = [f"{first} {second}" for first in _ADJECTIVES.split() for second in _ANIMALS.split()]

# With no vowels a code spells no word, and with no digits nobody takes an S for a 5.
CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
CODE_LENGTH = 6

_NUMBERING = re.compile(r"^\s*\d+[.)]?\s+(?=\D)")
_EMAIL = re.compile(r"(, | |(?<![^\s,;]))[^\s,;@]+@[^\s,;]+")
_PART = "(first|last|middle|full|sur|fore|given|family|legal|preferred|chosen)"
_HEADING = re.compile(rf"(\W*({_PART} ?)*(name|student|pupil)s?)+\W*", re.IGNORECASE)
_NAME_COLUMN = re.compile(f"{_HEADING.pattern}|{_PART}", re.IGNORECASE)


def new_name(taken: Set[str]) -> str:
    """A random name that is not `taken`. It ends in a number once the plain names run out."""
    free = [name for name in NAMES if name not in taken]
    return secrets.choice(free) if free else f"{secrets.choice(NAMES)} {len(taken)}"


def read_name(typed: str, field: str = "name") -> str:
    """A student's or a class's name, on one line. It may be empty."""
    if len(" ".join(typed.split())) > LONGEST_NAME:
        raise InputError(f"Shorten {quoted(typed.strip())} to {LONGEST_NAME} characters.", field)
    return tidy_name(typed.replace("\N{ZERO WIDTH NO-BREAK SPACE}", ""))


def name_key(name: str) -> tuple[str, ...]:
    """What a register's way of writing a name has in common with its owner's.

    >>> name_key("O'NEIL, Zoë") == name_key("zoe oneil")
    True
    """
    letters = unicodedata.normalize("NFKD", name.casefold())
    plain = re.sub("['\N{RIGHT SINGLE QUOTATION MARK}\u0300-\u036f]", "", letters)
    return tuple(sorted(re.findall(r"[^\s,.-]+", plain)))


def read_register(pasted: str) -> list[str]:
    """The names in a pasted register, a name a line, without its numbering or its heading.

    Every student sees the list, so its other columns, such as birthdays, are left out.

    >>> read_register("Surname\\tFirst name\\tForm\\r\\n1. Lee\\tAnn\\tOak\\r\\n\\r\\n2. Ng\\tBo")
    ['Lee Ann', 'Ng Bo']
    """
    between = "\t" if "\t" in pasted else ";|,(?! )"
    rows = [re.split(between, line) for line in _EMAIL.sub("", pasted).splitlines() if line.strip()]
    heading = rows.pop(0) if rows and any(map(_HEADING.fullmatch, rows[0])) else []
    names = (" ".join(_name_cells(row, heading)).replace('"', "") for row in rows)
    return [name for each in names if (name := read_name(each, "roster"))]


def _name_cells(row: Sequence[str], heading: Sequence[str]) -> Sequence[str]:
    """The cells under a name's headings. With none that fit, those that could be part of a name."""
    cells = [_NUMBERING.sub("", cell) for cell in row]
    if 1 < len(cells) <= len(heading):
        headed = zip(heading, cells, strict=False)
        cells = [cell for title, cell in headed if _NAME_COLUMN.fullmatch(title.strip())]
    parts = [cell for cell in cells if cell.strip() and not re.search(r"\d", cell)]
    if len(parts) > 2 and not heading:
        raise InputError(
            f"Wordwalk cannot tell which columns of {quoted(' | '.join(row))} are the name. Paste "
            "only those, or include the row of headings.",
            "roster",
        )
    return parts or cells


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def read_code(typed: str) -> str:
    """A typed class code in capitals, without spaces or dashes, or else an `InputError`.

    >>> read_code(" bcd-fgh ")
    'BCDFGH'
    """
    code = "".join(filter(str.isalnum, typed)).upper()
    if len(code) != CODE_LENGTH or not (code.isascii() and code.isalpha()):
        raise InputError(f"A class code is {CODE_LENGTH} letters. Copy it from the board.", "code")
    return code
