"""Words as rows of letter tiles. A page has hundreds, and a template draws them too slowly."""

from collections.abc import Sequence
from functools import lru_cache
from html import escape

from flask import Blueprint, g
from markupsafe import Markup

from webapp.core.errors import shorten
from webapp.core.ladders.changes import Change, change_between
from webapp.core.ladders.game.play import Game
from webapp.core.ladders.graph import Graph
from webapp.core.words import Word, letters
from webapp.library import bundled
from webapp.web.form import link

blueprint = Blueprint("tiles", __name__)

# For each letter of a word, whether a game's goal has it in the same place.
Matches = tuple[bool, ...]
# A rung may be anything that was typed, so only those of a real word's length are remembered.
LONGEST_STEP_KEPT = 40


@blueprint.app_template_global()
def word_tiles(
    word: Word, change: Change | None = None, rare: bool = False, matches: Matches = ()
) -> Markup:
    """A word's HTML as letter tiles. A screen reader hears it whole, with what changed."""
    tiles = []
    for place, letter in enumerate(letters(word)):
        match = " data-match" if matches and matches[place] else ""
        if change and change.position == place and change.kind != "removed":
            added = ' class="added"' if change.kind == "added" else ""
            tiles.append(f"<u{added}{match}>{escape(letter)}</u>")
        else:
            tiles.append(f"<b{match}>{escape(letter)}</b>")
    if change and change.kind == "removed":
        tiles.insert(change.position, f'<s data-letter="{escape(change.letter)}"></s>')
    label, kind = escape(_spoken(word, change, rare, matches)), "word rare" if rare else "word"
    return Markup(
        f'<span class="{kind}" role="img" dir="auto" translate="no" aria-label="{label}">'
        f"{''.join(tiles)}</span>"
    )


@blueprint.app_template_global()
def blank_tiles(length: int) -> Markup:
    return Markup(
        f'<span class="word blank" role="img" aria-label="blank rung">{"<b></b>" * length}</span>'
    )


@blueprint.app_template_global()
def ladder_rungs(words: Sequence[Word], graph: Graph | None, game: Game | None) -> Markup:
    """A ladder's HTML as list items. With a graph, each word is a link to its meaning."""
    rungs, dictionary = [], graph and _dictionary_in_links(graph)
    for before, word in zip(["", *words], words, strict=False):
        draw = _rung if len(before) + len(word) > LONGEST_STEP_KEPT else _remembered_rung
        rare, matches = bool(graph and graph.is_rare(word)), game.matches(word) if game else ()
        tiles = draw(before, word, rare, matches)
        if graph:
            meaning = link("ladder_meanings.meaning", dictionary=dictionary or None, word=word)
            tiles = f'<a href="{escape(meaning)}" data-meaning>{tiles}</a>'
        rungs.append(f"<li>{tiles}</li>")
    return Markup("".join(rungs))


def _rung(before: Word, word: Word, rare: bool, matches: Matches) -> str:
    return str(word_tiles(word, change_between(before, word) if before else None, rare, matches))


_remembered_rung = lru_cache(maxsize=20_000)(_rung)


def _dictionary_in_links(graph: Graph) -> str:
    dictionary = g.form["dictionary"] or bundled.dictionary_or_english(graph.language.code).id
    return "" if dictionary == bundled.DEFAULT_DICTIONARY else shorten(dictionary)


def _spoken(word: Word, change: Change | None, rare: bool, matches: Matches) -> str:
    parts = [word]
    if change and change.kind == "changed":
        parts.append(f"letter {change.position + 1} changed to {change.letter}")
    elif change:
        parts.append(f"{change.letter} {change.kind} at letter {change.position + 1}")
    if rare:
        parts.append("rare word")
    if places := [str(place) for place, match in enumerate(matches, 1) if match]:
        parts.append(f"matches the goal at letter {' and '.join(places)}")
    return ", ".join(parts)
