"""Check a 1-morphs file: a line for each word, listing the words one letter away."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from webapp.core.checking.crashes import without_crashes
from webapp.core.checking.findings import (
    Cause,
    Finding,
    Report,
    log_lines,
    unclear_line,
    unreadable,
)
from webapp.core.checking.morphs.faults import Link, relation, why_extra, why_missing
from webapp.core.checking.other_files import refuse_other_files
from webapp.core.errors import counted, quoted
from webapp.core.ladders.changes import change_between
from webapp.core.ladders.graph import Graph
from webapp.core.ladders.morphs import morph_file_length
from webapp.core.words import Word

EXAMPLE = "times: dimes, limes, timer"
# An output may be this many times the right answer, and this many characters more.
TIMES_THE_ANSWER, ROOM_FOR_PROMPTS = 4, 100_000
_SEPARATOR = re.compile(r":|-{1,3}>|=>?|→| - ")
_COUNT = re.compile(r"[(\[]\d+[^)\]]{0,20}[)\]]")
_WORD = re.compile(r"[^\s,;|\[\]{}()<>\"]+")
_NOTHING = re.compile(r"\W*+((none|null|nil|set|empty|nothing|n/a|no [\w -]++|0)\W*+)?")
_INDENTED_LIST = re.compile(r": ?\[?\n[ \t]++\S")
_INDENTED_WORD = re.compile(r"[ \t]++[^\s:]++(\s|$)")
_KEPT_RETURN = re.compile(r"(\w{1,64})(?:\r\n?|\\r'?)[:,]")


class MorphsChecker:
    """Holds the right answer, so that a whole class is checked against one copy."""

    def __init__(self, graph: Graph) -> None:
        self.expected = dict(graph.morphs())
        self._longest = TIMES_THE_ANSWER * morph_file_length(graph) + ROOM_FOR_PROMPTS

    def __call__(self, output: str) -> Report:
        refuse_other_files(output)
        lines, crashes = without_crashes(log_lines(output, self._longest))
        if kept := _KEPT_RETURN.search(output[:20_000]):
            what = f"A carriage return is printed as part of the word {quoted(kept[1])}."
            line = output.count("\n", 0, kept.start()) + 1
            finding = Finding(what, Cause.CARRIAGE_RETURNS, line)
            return Report("The words are misread.", [finding], 0)
        given, line_of, unread = self._read(lines)
        wrong = [
            word
            for word, listed in given.items()
            if word not in self.expected or not _same(listed, self.expected[word])
        ]
        absent = [word for word in self.expected if word not in given]
        if len(absent) == len(self.expected) or (absent and not any(given.values())):
            raise unreadable(output, "line of 1-morphs", EXAMPLE)
        notes = []
        if absent and all(given.values()) and not any(map(self.expected.get, absent)):
            notes.append(f"Words with no neighbours have no line ({len(absent):,}). That is fine.")
            absent = []
        if word := next((word for word in absent if word in unread), None):
            doubt = f"It may be the line for {quoted(word)}, in an unknown form"
            raise unclear_line(lines, unread[word], doubt, EXAMPLE)
        right = len(self.expected) - len(absent) - sum(word in self.expected for word in wrong)
        return Report(
            f"{right:,} of {counted(len(self.expected), 'word')} right.",
            [*crashes[:1], *self._findings(given, line_of, wrong, absent, output)],
            right / len(self.expected),
            notes,
        )

    def _read(
        self, lines: list[str]
    ) -> tuple[dict[Word, list[Word]], dict[Word, int], dict[Word, int]]:
        """Each word's list, its line's number, and where words stand in lines not understood."""
        unread: dict[Word, int] = {}
        line_of: dict[Word, int] = {}
        again: dict[Word, set[Word]] = {}  # for a word with several lines
        given: dict[Word, list[Word]] = {}
        doubtful: dict[Word, list[Word]] = {}
        expected = self.expected
        for number, entry in _entries(lines):
            line = unicodedata.normalize("NFC", entry.lower().replace("’", "'"))
            word, colon, rest = line.partition(":")
            listed = rest.replace(",", " ").split()
            # Nearly every line is right and in the usual layout, and needs no closer look.
            if not (colon and word in expected and _same(listed, expected[word])):
                word, listed = self._read_loosely(line)
                # "File: test" may be a prompt. It is the word's line only if there is no other.
                if (
                    listed
                    and word not in listed
                    and not any(change_between(word, other) for other in listed[:50])
                ):
                    line_of.setdefault(word, number)
                    doubtful[word], word = listed, ""
            if not word:
                for each in self._words(_SEPARATOR.sub(" ", line.replace("?", " "))):
                    unread.setdefault(each, number)
            elif word in given:
                seen = again[word] = again.get(word) or set(given[word])
                given[word] += [other for other in listed if other not in seen]
                seen.update(listed)
            else:
                given[word], line_of[word] = listed, number
        return doubtful | given, line_of, unread

    def _read_loosely(self, line: str) -> tuple[Word, list[Word]]:
        """A line's word and its list, in any layout. A prompt or a remark has no word."""
        *before, rest = _SEPARATOR.split(_COUNT.sub("", line).strip())
        heads, listed = self._words(" ".join(before)), self._words(rest)
        if not before:
            heads, listed = listed[:1], listed[1:]
        if not heads:
            return "", []
        word = heads[-1]
        linked = sum(change_between(word, other) is not None for other in listed[:50])
        if not before:
            is_entry = word in self.expected and 2 * linked >= len(listed[:50])
        elif not linked and _NOTHING.fullmatch(rest):
            is_entry, listed = word in self.expected, []
        else:
            alike = all(len(other) == len(word) and other.isalpha() for other in listed)
            is_entry = linked > 0 or (len(heads) == 1 and word in self.expected and alike)
        return (word, listed) if is_entry else ("", [])

    def _words(self, text: str) -> list[Word]:
        found = (w if w in self.expected else w.strip("'.-*") for w in _WORD.findall(text))
        return [word for word in found if word in self.expected or any(map(str.isalpha, word))]

    def _findings(
        self,
        given: Mapping[Word, list[Word]],
        line_of: Mapping[Word, int],
        wrong: list[Word],
        absent: list[Word],
        output: str,
    ) -> list[Finding]:
        unknown = [word for word in wrong if word not in self.expected]
        missing: list[Link] = []
        extra: list[Link] = []
        twice: list[Link] = []
        for word in (word for word in wrong if word in self.expected):
            listed, right = set(given[word]), set(self.expected[word])
            missing += ((word, other) for other in right - listed)
            extra += ((word, other) for other in listed - right)
            if len(listed) < len(given[word]) and word not in listed:
                twice += ((word, a) for a, b in pairwise(sorted(given[word])) if a == b)

        def about(links: list[Link], kind: str, verb: str, cause: Cause | None) -> Finding:
            """Count the mistakes of one kind, and show the one with the shortest word."""
            word, other = min(links, key=lambda link: (len(link[0]), link))
            what = f"the line for {quoted(word)} {verb} {quoted(other)}"
            why = "" if links is twice else f", which {relation(word, other, self.expected)}"
            count = counted(len(links), f"{kind} neighbour")
            return Finding(f"{count}: {what}{why}.", cause, line_of[word])

        findings = []
        if absent:
            what = f"There is no line for {counted(len(absent), 'word')}: {_some(absent)}."
            findings.append(Finding(what))
        if missing:
            cause = _why_missing(missing, given, output)
            findings.append(about(missing, "missing", "should list", cause))
        if extra:
            cause = why_extra(extra, self.expected) if len(extra) > 1 else None
            findings.append(about(extra, "extra", "should not list", cause))
        if twice:
            findings.append(about(twice, "repeated", "has more than one", None))
        if unknown:
            what = f"The dictionary lacks {counted(len(unknown), 'word')} with a line"
            line = min(map(line_of.__getitem__, unknown))
            findings.append(Finding(f"{what}: {_some(unknown)}.", line=line))
        return findings


def _entries(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Each word's entry after its line's number: a line, an indented list, or part of a dict."""
    opening = "\n".join(lines[:2000])[:20_000]
    if _INDENTED_LIST.search(opening):
        starts = [at for at, line in enumerate(lines) if not (at and _INDENTED_WORD.match(line))]
        for at, stop in pairwise([*starts, len(lines)]):
            yield at + 1, " ".join(lines[at:stop])
    elif "{" in opening[:500]:
        for number, line in enumerate(lines, 1):
            yield from ((number, part) for part in re.split(r"(?<=[\]})]), (?=['\"])", line))
    else:
        yield from ((number, line) for number, line in enumerate(lines, 1) if line)


def _same(listed: list[Word], right: Sequence[Word]) -> bool:
    return len(listed) == len(right) and (not listed or sorted(listed) == sorted(right))


def _some(words: list[Word]) -> str:
    shown = ", ".join(map(quoted, sorted(words, key=lambda word: (len(word), word))[:5]))
    return shown + (" and more" if len(words) > 5 else "")


def _why_missing(
    missing: list[Link], given: Mapping[Word, list[Word]], output: str
) -> Cause | None:
    """A bug in finding neighbours or, failing that, in reading capitals."""
    if len(missing) < 2:
        return None
    if cause := why_missing(missing, [(word, other) for word in given for other in given[word]]):
        return cause
    written = set(re.findall(r"\w+", output))
    spelt = {word.lower() for word in written if word != word.lower()}
    if len(spelt) < len(written) and all(a in spelt or b in spelt for a, b in missing):
        return Cause.CAPITALS if not spelt.issuperset(given) else None
    return None
