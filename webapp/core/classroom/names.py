"""Made-up names for students, and codes for classes."""

import secrets
from collections.abc import Set

from webapp.core.errors import InputError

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
LONGEST_GIVEN_NAME = 40


def new_name(taken: Set[str]) -> str:
    """A random name that is not `taken`. It ends in a number once the plain names run out."""
    free = [name for name in NAMES if name not in taken]
    return secrets.choice(free) if free else f"{secrets.choice(NAMES)} {len(taken)}"


def read_given_name(typed: str) -> str:
    """A student's own name or initials, on one line. It may be empty."""
    if len(name := " ".join(typed.split())) > LONGEST_GIVEN_NAME:
        raise InputError(f"Shorten your name to {LONGEST_GIVEN_NAME} characters.", "name")
    return name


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
