"""Choose the largest step of size at which a result fits its stage without scrolling.

On any wide screen the stage has the same room, in units that `tool.css` works out. Present has no
rail, so it is wider. Each function gives two CSS classes: one for the stage, and one for Present.
"""

from collections.abc import Callable, Sequence
from math import ceil

from webapp.core.words import Word, letter_count

STEPS = [1.6, 1.8, 2.0, 2.3, 2.7, 3.2, 3.8, 4.5, 5.4, 6.5]
WIDTH, PRESENTED_WIDTH, HEIGHT = 94, 111, 53
PICTURE_WIDTH, PIXELS_A_UNIT = 30, 10.5
ROWS_IN_A_COLUMN = 6  # as in ladders.css
# These are in em.
TILE_WIDTH, TILE_HEIGHT, BETWEEN_LADDERS = 1.6, 1.7, 1.0
LETTER_WIDTH, LINE_HEIGHT = 0.48, 1.5
FIGURE_WIDTH, CARD_HEIGHT, BETWEEN_CARDS = 2.5, 2.6, 1.0


def fit_ladders(
    ladders: Sequence[Sequence[Word]], has_picture: bool = False, presented_pixels: int = 0
) -> str:
    """The stage scales a picture to its own column, but Present keeps the picture's width."""
    letters = max((letter_count(word) for ladder in ladders for word in ladder), default=1)
    wide = letters * TILE_WIDTH + BETWEEN_LADDERS
    high = max(map(len, ladders), default=1) * TILE_HEIGHT + BETWEEN_LADDERS

    def fits(size: float, width: float) -> bool:
        across = int(width / (wide * size))
        return across > 0 and ceil(len(ladders) / across) * high * size <= HEIGHT + size

    beside = presented_pixels and max(PICTURE_WIDTH, presented_pixels / PIXELS_A_UNIT)
    return _largest(fits, WIDTH - PICTURE_WIDTH * has_picture, PRESENTED_WIDTH - beside)


def fit_columns(lists: Sequence[Sequence[Word]]) -> str:
    """For lists of words, each with a heading. A long list goes on in a further column."""
    starts = ((words, at) for words in lists for at in range(0, len(words), ROWS_IN_A_COLUMN))
    return fit_ladders([[*words[at : at + ROWS_IN_A_COLUMN], ""] for words, at in starts])


def fit_passages(passages: Sequence[str], share: float = 1) -> str:
    """For passages that have a `share` of the stage's width."""
    lines = [line for passage in passages for line in [*passage.split("\n"), ""]][:-1]

    def fits(size: float, width: float) -> bool:
        letters_a_line = share * width / (LETTER_WIDTH * size) - 3  # a word is not split
        rows = sum(ceil(len(line) / letters_a_line) or 1 for line in lines)
        return rows * LINE_HEIGHT * size <= HEIGHT - 4  # leave room for a note

    return _largest(fits, WIDTH, PRESENTED_WIDTH)


def fit_cards(words: Sequence[str]) -> str:
    """For words on cards, each with a figure under it. They leave room for an explanation."""
    length = sum(max(len(word) * LETTER_WIDTH, FIGURE_WIDTH) + BETWEEN_CARDS for word in words)

    def fits(size: float, width: float) -> bool:
        rows = ceil(length / (width / size - FIGURE_WIDTH))  # a card is not split
        return rows * CARD_HEIGHT * size <= 0.6 * HEIGHT

    return _largest(fits, WIDTH, PRESENTED_WIDTH)


def _largest(fits: Callable[[float, float], bool], *widths: float) -> str:
    usual, presented = (
        max((step for step, size in enumerate(STEPS) if fits(size, width)), default=0)
        for width in widths
    )
    return f"fit-{usual} presented-{presented}"
