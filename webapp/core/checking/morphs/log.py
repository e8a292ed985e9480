"""Read a 1-morphs file: a line for each word, listing the words one letter away."""

import re
import unicodedata
from collections.abc import Sequence

from webapp.core.checking.findings import Cause, Finding, Verdict, unclear_line, unreadable
from webapp.core.checking.morphs.judge import is_same, judge_neighbours
from webapp.core.errors import quoted
from webapp.core.ladders.changes import change_between
from webapp.core.ladders.graph import Graph
from webapp.core.words import Word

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
        given: dict[Word, list[Word]] = {}
        line_of: dict[Word, int] = {}
        unread: dict[Word, int] = {}  # the words that were printed, but not understood
        above = ""  # the word of the latest line that has a colon or an arrow
        for number, printed in enumerate(lines, 1):
            line = unicodedata.normalize("NFC", printed.lower().replace("’", "'"))
            word, colon, rest = line.partition(":")
            listed, is_sure = rest.replace(",", " ").split(), True
            # Nearly every line is right and in the usual layout, and needs no closer look.
            if not (colon and word in self._right and is_same(listed, self._right[word])):
                seems_wrapped = line[:1].isspace() or lines[number - 2].endswith(",")
                if above in given and self._may_carry_on(above, given[above], line, seems_wrapped):
                    raise unclear_line(lines, number, "It may carry on the list above", EXAMPLE)
                word, listed, is_sure = self._read_loosely(line)
                words = set(self._words(_SEPARATOR.sub(" ", line.replace("?", " "))))
                words -= {word, *listed} if word and is_sure else set()
                unread.update(dict.fromkeys(words - unread.keys(), number))
            above = word if colon or _SEPARATOR.search(line) else above
            if word and (word in self._right or word not in self._graph):
                if word not in given or (is_sure and line_of[word] == unread.get(word)):
                    given[word], line_of[word] = listed, number
                elif is_sure and listed != given[word]:
                    given[word] += listed
        absent = [word for word in self._right if word not in given]
        for word in (word for word in absent if word in unread and self._right[word]):
            if given or re.search(r"\d", lines[unread[word] - 1]):
                doubt = f"It may be the line for {quoted(word)}, but no list can be read in it"
                raise unclear_line(lines, unread[word], doubt, EXAMPLE)
        if len(absent) == len(self._right) or (absent and not any(given.values())):
            raise unreadable("\n".join(lines), "line of 1-morphs", EXAMPLE)
        return [judge_neighbours(given, self._right, self._graph, line_of)]

    def _may_carry_on(self, word: Word, listed: list[Word], line: str, seems_wrapped: bool) -> bool:
        """Whether a line with no colon has a neighbour that the list lacks, or may have more."""
        words = set(() if _SEPARATOR.search(line) else self._words(line))
        lacking = set(self._right.get(word, ())).difference(listed)
        return bool(words & lacking) or (seems_wrapped and {*map(len, words)} == {len(word)})

    def _read_loosely(self, line: str) -> tuple[Word, list[Word], bool]:
        """A line's word and its list. A prompt, a remark or a count has no word.

        "File: test" may be a prompt, so it is not sure, and counts only if there is no other line.
        """
        *before, rest = _SEPARATOR.split(_COUNT.sub("", line).strip())
        heads, listed = self._words(" ".join(before)), self._words(rest)
        if not before:
            heads, listed = listed[:1], listed[1:]
        if not heads or (not listed and re.search("[1-9]", line.rpartition(heads[-1])[2])):
            return "", [], False
        word = heads[-1]
        linked = sum(word == other or bool(change_between(word, other)) for other in listed[:50])
        if not before:
            is_entry = word in self._graph and 2 * linked >= len(listed[:50])
        elif not linked and _NOTHING.fullmatch(rest):
            is_entry, listed = word in self._graph, []
        else:
            alike = all(len(other) == len(word) and other.isalpha() for other in listed)
            is_entry = linked > 0 or (len(heads) == 1 and word in self._graph and alike)
        return word if is_entry else "", listed, bool(linked or not listed)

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
