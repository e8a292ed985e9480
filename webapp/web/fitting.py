"""Choose the largest step of size at which a result fits its stage without scrolling.

On any wide screen the stage has the same room, in units that `tool.css` works out. Present has no
rail, so it is wider. Each function gives a class for both.
"""

from collections.abc import Callable, Sequence
from math import ceil

from webapp.core.words import Word, letter_count

STEPS = [1.6, 1.8, 2.0, 2.3, 2.7, 3.2, 3.8, 4.5, 5.4, 6.5]
WIDTH, PRESENTED_WIDTH, HEIGHT = 94, 111, 53
PICTURE_WIDTH, EMPTY_COLUMN_WIDTH = 30, 11
# These are in em.
TILE_WIDTH, TILE_HEIGHT, BETWEEN_LADDERS = 1.6, 1.7, 1.0
LETTER_WIDTH, LINE_HEIGHT = 0.48, 1.5


def fit_ladders(ladders: Sequence[Sequence[Word]], has_picture: bool = False) -> str:
    return _fit_tiles(ladders, PICTURE_WIDTH * has_picture)


def fit_columns(columns: Sequence[Sequence[Word]]) -> str:
    """For columns of words, each with a heading, under a line of text."""
    filled = [[*column, ""] for column in columns if column]
    return _fit_tiles(filled, EMPTY_COLUMN_WIDTH * min(3, len(columns) - len(filled)))


def fit_passages(passages: Sequence[str], share: float = 1) -> str:
    """For passages that have a `share` of the stage's width."""
    lines = [line for passage in passages for line in [*passage.split("\n"), ""]][:-1]

    def fits(size: float, width: float) -> bool:
        letters_a_line = share * width / (LETTER_WIDTH * size) - 3  # a word is not split
        rows = sum(ceil(len(line) / letters_a_line) or 1 for line in lines)
        return rows * LINE_HEIGHT * size <= HEIGHT - 4  # leave room for a note

    return _largest(fits)


def _fit_tiles(columns: Sequence[Sequence[Word]], width_taken: float) -> str:
    letters = max((letter_count(word) for column in columns for word in column), default=1)
    wide = letters * TILE_WIDTH + BETWEEN_LADDERS
    high = max(map(len, columns), default=1) * TILE_HEIGHT + BETWEEN_LADDERS

    def fits(size: float, width: float) -> bool:
        across = int((width - width_taken) / (wide * size))
        return across > 0 and ceil(len(columns) / across) * high * size <= HEIGHT + size

    return _largest(fits)


def _largest(fits: Callable[[float, float], bool]) -> str:
    usual, presented = (
        max((step for step, size in enumerate(STEPS) if fits(size, width)), default=0)
        for width in (WIDTH, PRESENTED_WIDTH)
    )
    return f"fit-{usual} presented-{presented}"
