"""Secrets that people copy, and the hash of a secret, which is how an owner is named."""

import hashlib
import secrets

# With no vowels, 0, 1 or l, a code spells no word and is easy to copy.
_CODE_LETTERS = "bcdfghjkmnpqrstvwxz23456789"


def random_code(length: int) -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(length))


def owner_of(secret: str) -> str:
    """The hash of a browser's secret. Only that is stored, so a backup lets nobody act as it."""
    return hashlib.sha256(secret.encode()).hexdigest() if secret else ""
