"""Make a sheet on which every word of a teacher's list is practised."""

from collections.abc import Mapping, Sequence
from itertools import pairwise, starmap

from webapp.core.errors import InputError, quoted, shorten
from webapp.core.ladders.changes import change_between
from webapp.core.ladders.graph import Graph
from webapp.core.ladders.rules import Rules
from webapp.core.ladders.worksheets.clues import Clues
from webapp.core.ladders.worksheets.exercises import (
    LONGEST_WORD,
    MOST_PAIRS,
    Exercise,
    Worksheet,
    chain_exercise,
    is_chain,
    words_of_line,
)
from webapp.core.ladders.worksheets.linking import link_words
from webapp.core.ladders.worksheets.typed_lists import Entry, entries_in, has_arrows, read_list
from webapp.core.words import Word, letter_count

MOST_WORDS = 40


def worksheet_of_words(
    graph: Graph, typed: str, rules: Rules, clues: Clues, fillers: Graph, clued: bool = True
) -> Worksheet:
    """A sheet for a typed list. Words that form a chain are kept as they stand."""
    sheet, loose, read = Worksheet(), list[str](), read_list(graph, typed)
    everything = " ".join(read.lines)
    for line in [everything] if is_chain(words_of_line(graph, everything)) else read.lines:
        may_be_chain = len(sheet.exercises) < MOST_PAIRS and not read.is_glossary
        chain = chain_exercise(graph, line) if may_be_chain else None
        if chain and (has_arrows(line) or not _is_word_family(chain.answer)):
            sheet.exercises.append(chain)
        else:
            loose += read.lines if line == everything else [line]
    if read.headings:
        headings = shorten(", ".join(map(quoted, read.headings)), 200)
        sheet.notes.append(f"Left out as a heading: {headings}.")
    if read.sentences:
        sentences = shorten(", ".join(map(quoted, read.sentences)), 200)
        sheet.notes.append(f"Left out as a sentence: {sentences}. To keep one, give it a number.")
    if read.is_glossary:
        sheet.notes.append("What follows each word in your list is its clue.")
    entries = entries_in(graph, loose, read.is_glossary)
    return _with_entries(sheet, graph, entries, rules, clues, fillers, clued)


def worksheet_of_upload(
    graph: Graph,
    meanings: Mapping[str, str],
    rules: Rules,
    clues: Clues,
    fillers: Graph,
    clued: bool,
) -> Worksheet:
    """A sheet for the entries of an uploaded list, each given with its meaning or with ""."""
    if is_chain(words := list(map(graph.spell, meanings))) and len(words) > 2:
        return worksheet_of_words(graph, " ".join(words), rules, clues, fillers, clued)
    entries = [
        Entry(entry.text, meaning)
        for line, meaning in meanings.items()
        if " " not in line or read_list(graph, line).lines  # a phrase may be the list's title
        for entry in entries_in(graph, [line], is_glossary=True)
    ]
    return _with_entries(Worksheet(), graph, entries, rules, clues, fillers, clued)


def _is_word_family(words: Sequence[Word]) -> bool:
    """Whether every step changes the same place, as in cat, bat, hat: a list, and no ladder."""
    steps = filter(None, starmap(change_between, pairwise(words)))
    return len(words) > 2 and len({step.position for step in steps}) == 1


def _with_entries(
    sheet: Worksheet,
    graph: Graph,
    entries: Sequence[Entry],
    rules: Rules,
    clues: Clues,
    fillers: Graph,
    clued: bool,
) -> Worksheet:
    """The sheet with ladders through the entries, and missing letters for those that are left.

    A word that is only given is left too: a ladder's top word and, unless `clued`, its bottom one.
    """
    if not entries and not sheet.exercises:
        raise InputError("Type or paste some words, such as “rain, train, tail”.", "words")
    # Where other entries have no capital, one is meant. English names are known by their clues.
    is_meant = graph.language.code != "en" and any(entry.text.islower() for entry in entries)
    spelled = [(_spelling(graph, clues, each.text, is_meant), each.meaning) for each in entries]
    sheet.meanings = {word: meaning for word, meaning in reversed(spelled) if meaning}
    words = list(dict.fromkeys(word for word, _ in spelled))
    if len(words) < len(entries):
        sheet.notes.append("A word that your list repeats is counted once.")
    if extra := words[MOST_WORDS:]:
        reason = f"A sheet takes {MOST_WORDS} words. Put this and those after it on another."
        sheet.left_out.append((extra[0], reason))
    chained = [word for each in sheet.exercises for word in each.answer]
    sheet.listed = list(dict.fromkeys(chained + words))
    avoid, usable = frozenset(map(graph.spell, rules.avoid)), []
    for word in words[:MOST_WORDS]:
        if word in chained:
            continue
        if graph.spell(word) in avoid:
            sheet.left_out.append((word, "It is a word to avoid."))
        elif letter_count(word) > LONGEST_WORD:
            sheet.left_out.append((word, f"It has over {LONGEST_WORD} letters."))
        else:
            usable.append(word)
    _add_ladders(sheet, graph, usable, Rules(avoid, rules.add_remove), fillers)
    written = {word for each in sheet.exercises for word in each.answer[1 : None if clued else -1]}
    sheet.gaps = [word for word in usable if word not in written]
    if doubtful := [w for w in sheet.gaps if _is_unknown(graph, clues, w)]:
        sheet.notes.append(f"Check the spelling of {', '.join(map(quoted, doubtful))}.")
    return sheet


def _add_ladders(
    sheet: Worksheet, graph: Graph, words: Sequence[Word], rules: Rules, fillers: Graph
) -> None:
    """Add ladders through those of the words that the dictionary has, just as they are spelled."""
    # A dictionary with no clues at all has nothing better to offer than its own words.
    source = fillers or graph
    linked = link_words(graph, [word for word in words if word in graph.table], rules, source)
    sheet.exercises += [Exercise(ladder, is_pair=False) for ladder in linked.ladders]
    apart = linked.lone + linked.unused
    is_one_letter_off = any(not graph.table.resized(word).isdisjoint(words) for word in apart)
    sheet.resizing_may_help = not rules.add_remove and (is_one_letter_off or len(linked.lone) > 1)


def _spelling(graph: Graph, clues: Clues, typed: str, capital_is_meant: bool) -> Word:
    """A word as the sheet spells it: in lower case, unless it is a name such as Monday."""
    word = " ".join(map(graph.spell, typed.split()))
    name = word.capitalize()
    if name in clues.written and (
        word not in graph or (typed[0].isupper() and not typed[1:].isupper())
    ):
        return name
    is_name = typed.istitle() and (
        capital_is_meant
        or _is_unknown(graph, clues, word)
        or (" " in word and graph.language.code != "en")
    )
    return word.title() if is_name else word


def _is_unknown(graph: Graph, clues: Clues, word: Word) -> bool:
    parts = word.replace("-", " ").split()
    return word not in clues.written and not all(
        part in clues.written or part in graph or len(part) == 1 for part in parts
    )
