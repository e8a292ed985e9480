"""An owner is named by a hash of a secret."""

import hashlib


def owner_of(secret: str) -> str:
    """The hash of a browser's secret. Only that is stored, so a backup lets nobody act as it."""
    return hashlib.sha256(secret.encode()).hexdigest() if secret else ""
