"""Fillers: the words that a sheet puts between the teacher's own."""

from collections.abc import Set

from webapp.core.ladders.graph import FAMILIAR_SIZE, Graph
from webapp.core.ladders.worksheets.clues import Clues
from webapp.core.words import Word

# Added to a word's commonness, so that a ladder takes "cat" and "hut" before "cats".
INFLECTION_PENALTY = 30


def fillers_within(whole: Graph, clues: Clues, hard: Set[Word]) -> Graph:
    """The graph of a dictionary's everyday words that have a clue and are not crude.

    The `hard` words are left out, because a young student would not think of them even with a clue.
    """
    familiar_forms = (form for form in clues.inflected if whole.commonness(form) <= FAMILIAR_SIZE)
    sizes = {form: whole.commonness(form) + INFLECTION_PENALTY for form in familiar_forms}
    sizes |= {word: whole.commonness(word) for word in clues.written}
    sizes = {word: size for word, size in sizes.items() if word not in hard}
    sizes |= dict.fromkeys(clues.own, 0)
    fit = sizes.keys() - whole.language.crude
    words = [word for word in fit if word in whole.table and not whole.is_rare(word)]
    return Graph(words, sizes, whole.language)
