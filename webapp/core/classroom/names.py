"""Students' names, real and made up, and the names and codes of classes."""

import re
import secrets
import unicodedata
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
