"""The shared core. The names exported here are the public Python API; the rest may change."""

from webapp.core.errors import InputError
from webapp.core.ladders.graph import WordGraph
from webapp.core.ngrams.index import NGramIndex

__all__ = ["InputError", "NGramIndex", "WordGraph"]
