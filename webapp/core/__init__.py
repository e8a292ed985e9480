"""The shared core. The names exported here are the public Python API; the rest may change."""

from webapp.core.api import NGramIndex, WordGraph
from webapp.core.errors import InputError

__all__ = ["InputError", "NGramIndex", "WordGraph"]
