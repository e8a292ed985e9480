"""Read a 1-morphs file: a line for each word, listing the words one letter away."""

import re
from collections.abc import Sequence

from webapp.core.checking.findings import Cause, Finding, Verdict, unclear_line, unreadable
from webapp.core.checking.ladder.lines import PROSE
from webapp.core.checking.morphs.judge import is_same, judge_neighbours
from webapp.core.errors import quoted
from webapp.core.ladders.changes import change_between
from webapp.core.ladders.graph import Graph
from webapp.core.words import Word, normalize

EXAMPLE = "times: dimes, limes, timer"
_SEPARATOR = re.compile(r":|-{1,3}>|=>?|→| - ")
_COUNT = re.compile(r"[(\[]\d+[^)\]]{0,20}[)\]]")
_WORD = re.compile(r"[^\s,;|\[\]{}()<>\"]+")
_NOTHING = re.compile(r"\W*+((none|null|nil|set|empty|nothing|n/a|no [\w -]++|0)\W*+)?")
KEPT_RETURN = re.compile(r"(\w{1,64})(?:\r\n?|\\r'?)[:,]")


class MorphsLogs:
    """Holds the right answer, so that a whole class is checked against one copy."""

    def __init__(self, graph: Graph, length: int = 0) -> None:
        self._graph, self._right = graph, dict(graph.morphs())
        if length in graph.by_length:
            self._right = {word: self._right[word] for word in graph.by_length[length]}

    def __call__(self, lines: list[str], crashes: Sequence[Finding] = ()) -> list[Verdict]:
        """Another line is a doubt if it may carry on a list, or has a word that lacks a line."""
        given: dict[Word, list[Word]] = {}
        line_of: dict[Word, int] = {}
        unread: dict[int, set[Word]] = {}
        heads = (self._entry(normalize(line), needs_mark=True)[0] for line in lines)
        has_marks = any(word and word not in PROSE for word in heads)
        for number, line in enumerate(map(normalize, lines), 1):
            word, listed = self._entry(line, has_marks)
            if not word:
                unread[number] = set(self._words(_SEPARATOR.sub(" ", line.replace("?", " "))))
            elif word in self._right or word not in self._graph:
                given[word] = given.get(word) or listed  # "Enter a word:" is no second list
                if listed and not is_same(given[word], listed):
                    doubt = f"Line {line_of[word]} has another list for {quoted(word)}"
                    raise unclear_line(lines, number, doubt, EXAMPLE)
                line_of.setdefault(word, number)
        lacking = {word for word in self._right if word not in given and self._right[word]}
        for number, words in unread.items():
            is_list = words - PROSE and all(word in self._graph for word in words)
            if is_list and number > 1 and number - 1 not in unread:
                raise unclear_line(lines, number, "It may carry on the list above", EXAMPLE)
            if (own := words & lacking) and (given or re.search(r"\d", lines[number - 1])):
                doubt = f"It may be the line for {quoted(min(own))}, but no list can be read in it"
                raise unclear_line(lines, number, doubt, EXAMPLE)
        if given.keys().isdisjoint(self._right) or (lacking and not any(given.values())):
            raise unreadable("\n".join(lines), "line of 1-morphs", EXAMPLE)
        return [judge_neighbours(given, self._right, self._graph, line_of)]

    def _entry(self, line: str, needs_mark: bool) -> tuple[Word, list[Word]]:
        """A line's word and its list. A prompt, a remark or a count has no word."""
        word, colon, rest = line.partition(":")
        listed = rest.replace(",", " ").split()
        if colon and word in self._right and is_same(listed, self._right[word]):
            return word, listed  # nearly every line is like this, and needs no closer look
        *before, rest = _SEPARATOR.split(_COUNT.sub("", line).strip())
        heads, listed = self._words(" ".join(before)), self._words(rest)
        if not (before or needs_mark):
            heads, listed = listed[:1], listed[1:]
        if not heads or "{" in "".join(before):  # a printed dict has many words' lists
            return "", []
        word = heads[-1]
        is_count = re.search("[1-9]", rest if listed else line.partition(word)[2])
        if is_count or (listed[-2:-1] == ["and"] and not change_between(word, "and")):
            return "", []
        links = [word == other or bool(change_between(word, other)) for other in listed[:50]]
        if any(links) and (before or (word in self._graph and 2 * sum(links) >= len(links))):
            return word, listed
        listed = [] if _NOTHING.fullmatch(rest) else listed
        is_alike = all(len(other) == len(word) and other.isalpha() for other in listed)
        is_prompt = listed and (word in PROSE or heads[1:] or not before)
        return word if word in self._graph and is_alike and not is_prompt else "", listed

    def _words(self, text: str) -> list[Word]:
        found = (w if w in self._graph else w.strip("'.-*") for w in _WORD.findall(text))
        return [word for word in found if word in self._graph or any(map(str.isalpha, word))]


def kept_return(output: str) -> Verdict | None:
    """The verdict on a file whose words still have their carriage returns."""
    if not (kept := KEPT_RETURN.search(output[:20_000])):
        return None
    what = f"A carriage return is printed as part of the word {quoted(kept[1])}."
    line = output.count("\n", 0, kept.start()) + 1
    return Verdict([Finding(what, cause=Cause.CARRIAGE_RETURNS, line=line)])
