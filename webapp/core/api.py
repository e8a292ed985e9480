"""The two public classes. Each checks its arguments and calls the engine that does the work."""

from collections.abc import Iterable, Mapping
from typing import Self

from webapp.core.dice import fresh_seed
from webapp.core.errors import InputError
from webapp.core.ladders.graph import Graph
from webapp.core.ladders.ladders import Ladders
from webapp.core.ladders.rules import Rules
from webapp.core.ladders.search import find_ladders
from webapp.core.ngrams.index import Index
from webapp.core.ngrams.model import Model, Source
from webapp.core.ngrams.scoring import DEFAULT_N, ScoredPassage, rank, score
from webapp.core.ngrams.writer import Passage, Request, write
from webapp.core.numbers import whole_number
from webapp.core.words import normalize


class WordGraph(Graph):
    """The words of a dictionary and the links between them.

    >>> graph = WordGraph(["cat", "cot", "cog", "dot", "dog"])
    >>> graph.neighbors("cot")
    ('cat', 'cog', 'dot')
    >>> found = graph.shortest_ladders("cat", "dog")
    >>> found.steps, found.count, next(iter(found))
    (3, 2, ['cat', 'cot', 'cog', 'dog'])
    """

    def __init__(self, words: Iterable[str], commonness: Mapping[str, int] | None = None) -> None:
        sizes = {normalize(word): size for word, size in (commonness or {}).items()}
        super().__init__(_not_one_string(words, "words"), sizes)

    def shortest_ladders(
        self,
        start: str,
        end: str,
        *,
        avoid: Iterable[str] = (),
        add_remove: bool = False,
        any_ends: bool = False,
        everyday: bool = False,
    ) -> Ladders:
        """Every shortest ladder from `start` to `end`, those of commoner words first.

        A pair that cannot be asked, such as one with an unknown word, raises `InputError`. A fair
        pair with no ladder gives `steps` None and `count` 0.
        """
        rules = Rules(frozenset(_not_one_string(avoid, "avoid")), add_remove, any_ends, everyday)
        return find_ladders(self, start, end, rules)


class NGramIndex(Index):
    """The N-grams of a text, for every N at once.

    >>> index = NGramIndex.from_text("to be or not to be that is it")
    >>> index.continuations(["to", "be"])
    {'or': 1, 'that': 1}
    >>> len(index.generate(n=3, length=12, seed=1).tokens)
    12
    """

    @classmethod
    def from_text(cls, text: str, *, characters: bool = False) -> Self:
        """Index a text's words, or with `characters` its characters."""
        return cls(text, characters)

    def generate(
        self,
        n: int,
        length: int,
        seed: int | None = None,
        *,
        start: str = "",
        sentences: bool = False,
        temperature: float = 1,
        line_breaks: bool = False,
        tidy_quotes: bool = False,
        containing: str = "",
    ) -> Passage:
        """A passage of `length` tokens, each chosen by the `n` - 1 before it.

        The same arguments always give the same passage. Bad ones raise `InputError`.
        """
        length = whole_number(length, "The length", 1, 10**9, "words")
        request = Request(length, start, sentences, line_breaks, tidy_quotes, containing)
        model = Model([Source(self)], n, temperature)
        return write(model, request, fresh_seed() if seed is None else seed)

    def score(
        self, passage: str, n: int = DEFAULT_N, smoothing: str = "kneser-ney"
    ) -> ScoredPassage:
        """How well this text predicts a passage: `tokens`, `probabilities` and `perplexity`."""
        return score(self, passage, n, smoothing)

    @staticmethod
    def rank(
        texts: Mapping[str, Index], passage: str, n: int = DEFAULT_N, smoothing: str = "kneser-ney"
    ) -> list[tuple[str, ScoredPassage]]:
        """Each text's name and score, the best first. Only these scores can be compared."""
        return rank(texts, passage, n, smoothing)


def _not_one_string(words: Iterable[str], name: str) -> Iterable[str]:
    """The words, unless they are one string, which would be taken letter by letter."""
    if isinstance(words, str):
        raise InputError(f"{name} must be a list of words, not one string.", name)
    return words
