"""Students' names, real and made up, and the names and codes of classes."""

import re
import secrets
from collections.abc import Set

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
_HEADING = re.compile(
    r"(\W*((first|last|full|sur|fore|given|family|student) ?)?(name|student)s?)+\W*"
)


def new_name(taken: Set[str]) -> str:
    """A random name that is not `taken`. It ends in a number once the plain names run out."""
    free = [name for name in NAMES if name not in taken]
    return secrets.choice(free) if free else f"{secrets.choice(NAMES)} {len(taken)}"


def read_name(typed: str, field: str = "name") -> str:
    """A student's or a class's name, on one line. It may be empty."""
    if len(" ".join(typed.split())) > LONGEST_NAME:
        raise InputError(f"Shorten {quoted(typed.strip())} to {LONGEST_NAME} characters.", field)
    return tidy_name(typed.replace("\N{ZERO WIDTH NO-BREAK SPACE}", ""))


def read_register(pasted: str) -> list[str]:
    """The names in a pasted register, a name a line, without its numbering or its heading.

    >>> read_register("Surname\\tFirst name\\r\\n1. Lee\\tAnn\\r\\n\\r\\n2. Ng\\tBo")
    ['Lee Ann', 'Ng Bo']
    """
    lines = (read_name(_NUMBERING.sub("", line), "roster") for line in pasted.splitlines())
    names = list(filter(None, lines))
    return names[1:] if names and _HEADING.fullmatch(names[0].lower()) else names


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
