"""The words on a line of a ladder program's output, and the forms in which a log may give them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from webapp.core.checking.ladder.judge import is_step
from webapp.core.ladders.changes import change_between
from webapp.core.words import Pair, Word, letter_count, normalize

# A letter of any script, or its mark.
_LETTER = r"[^\s\d!-/:-@\[-`{-~\u2010-\u2bff«»\u3000-\u3002\uff0c\uff1a]"
_WORD = rf"(?<!{_LETTER}){_LETTER}++(?:['’]{_LETTER}++){{0,3}}+"
# Chinese, Japanese, Korean and Thai may touch a word in Latin letters.
_UNSPACED = "[\u0e00-\u0eff\u2e80-\ud7ff\uff00-\uffef]"
_SCRIPT_CHANGE = re.compile(f"(?<={_UNSPACED})(?=[a-z]{{2}})|(?<=[a-z]{{2}})(?={_UNSPACED})")
_MARKED_LETTER = re.compile(r"\[([^\W\d_])\]|\(([^\W\d_])\)|[*_]([^\W\d_])[*_]")
_END = rf"[\"'“‘<\[]?({_WORD})[\"'”’>\]]?"
SHELL_PROMPT = re.compile(r"(?<!\d)[$%] |:\\[^>]{0,200}>")
_HEADING = re.compile(
    rf"\b(?:from|between|for):? {_END},? (?:back )?(?:to|and):? {_END}"
    rf"|(?<![-=]> )(?<!→ ){_END}(?: ?[-=]{{1,2}}> ?| ?→ ?| to ){_END} ?:"
    rf'|"start": "({_WORD})", "end": "({_WORD})"|{_END} can reach .{{1,30}} and {_END} can'
    rf"|{_END} and {_END} are(?= not)"
    rf"|(?:{SHELL_PROMPT.pattern}).{{1,200}} {_END} {_END}$"
)
_LIST = re.compile(rf"(?:[-\s,;'\"|<=>\[({{\u2190-\u27bf]*+{_WORD})++[-\s,;'\"|<=>\])}}.]*+")
_ASIDE = re.compile(r"\b(e\.g\.|for example|such as|if there|if no) ?.*|\(?\b\d+ (steps|words)\)?")
_NUMBER = re.compile(r"^\W{0,9}(?:step|rung)? ?#?\d+\W+")
_NONE = re.compile(
    r"\b(no|not|(?<!\.)0(?= (?!m?s))|zero|cannot|can't|couldn't|isn't|unable)\b[^:?,]{0,40}"
    r"(ladder|path|solution|chain|route|result|transform|connect|reach|possible|exist|found|find)"
    r"|impossible|unreachable|(^|[:?] ?)(none|null|\[ ?\])\W{0,3}$"
)
_REFUSAL = re.compile(
    r"(?!.*(ladder|path)).*(length|different|dictionary\b[^:?]*+$|invalid|unknown|try again)"
)

# The everyday words of prompts and remarks, which prove nothing where they stand together.
_PROSE = """about again all also and any are back been begin best both but bye can case chain change
close code could day dictionary did does done each empty end enter exit file final find first for
found from game get give goal good had has have help here how info input into is its java just last
length letter list load long luck main make many menu more must name need new next nice nodes not
now one only open our out over path play please press print quit read real run same search see size
some source start step steps stops take target test than that the them then there these this time
took total try two type use used user using valid want was way were what when which will with word
words would yes you your"""
PROSE = frozenset(_PROSE.split())


@dataclass
class Line:
    """`label` is what stands before the last colon or prompt, and `rest` is what follows."""

    pair: Pair | None = None  # named, as in "from cat to dog"
    label: str = ""
    rest: str = ""
    words: list[Word] = field(default_factory=list)  # if the rest is only a list, or one word
    says_none: bool = False
    is_column: bool = False  # it was gathered from lines of one word each

    @property
    def lone_word(self) -> Word:
        return self.words[0] if len(self.words) == 1 and not self.pair else ""

    def carries_on(self, above: "Line") -> bool:
        """Whether its words begin where the list above it ends."""
        is_bare = self.words and not (self.label or self.pair or self.lone_word in PROSE)
        if not (is_bare and above.words[1:]):
            return False
        return self.words[0] == above.words[-1] or is_step(above.words[-1], self.words[0])


def plain(text: str) -> str:
    """The text in lower case, without the marks that a program may put round a changed letter.

    >>> plain("COLD co[r]d c(a)rd *w*ard")
    'cold cord card ward'
    """
    return _SCRIPT_CHANGE.sub(":", _MARKED_LETTER.sub(r"\1\2\3", normalize(text)))


def words_in(text: str) -> list[Word]:
    return re.findall(_WORD, text)


def read_lines(lines: Sequence[str]) -> Iterator[tuple[int, Line]]:
    """Each line with its number. Words that stand one above another are joined into one list."""

    def is_rung(row: tuple[int, str, Line]) -> bool:
        _, text, line = row
        return bool(line.lone_word) and not (line.label or text.strip().istitle())

    rows = (
        (number, piece, read_line(piece))
        for number, text in enumerate(lines, 1)
        for piece in re.split(r"(?<=[\]}]), ?(?=[\[{])", text)  # JSON may have many lists on a line
        if text.strip() not in ("v", "|", "↓")
    )
    for is_column, group in groupby(rows, is_rung):
        run = [(number, line) for number, _, line in group]
        if is_column and len(run) > 1:
            run = [(run[0][0], Line(words=[line.lone_word for _, line in run], is_column=True))]
        yield from run


def read_line(printed: str) -> Line:
    """Take a line apart.

    >>> read_line("Next? cat to dog: cat cot cog dog").words
    ['cat', 'cot', 'cog', 'dog']
    """
    if not printed.strip():
        return Line()
    line, text = Line(), _NUMBER.sub("", _ASIDE.sub("", plain(" ".join(printed.split()))))
    for found in reversed(list(_HEADING.finditer(text))):
        start, end = filter(None, found.groups())
        after = words_in(text[found.end() : found.end() + 99])[:1]
        is_prompt = {start, end} <= PROSE and not {start, end, "no"} & set(after)
        if letter_count(start) == letter_count(end) and ("'" in found[0] or not is_prompt):
            line.pair, text = (start, end), f"{text[: found.start()]}:{text[found.end() :]}"
            break
    prompts = list(re.finditer(r"[:?]|^>{1,3} |(?<=\w)>{1,3} (> )*", text))
    cut = prompts[-1].end() if prompts else 0
    line.label, line.rest = text[:cut], _NUMBER.sub("", text[cut:])
    line.words = _as_list(line.rest)
    line.says_none = bool(_NONE.search(text)) and not (_REFUSAL.match(text) or line.words[1:])
    return line


def _as_list(text: str) -> list[Word]:
    """The words, if nothing else is there, and they have one length or mostly lead on."""
    if not _LIST.fullmatch(text) or re.search(r"\w ?[\[(]|[\])] ?\w", text):
        return []
    words = words_in(text)
    links = [change_between(*two) is not None for two in pairwise(words)]
    if not any(links) and ("." in text or (len(words) > 2 and PROSE.intersection(words))):
        return []
    is_linked = len(words) > 2 and links[0] and 2 * sum(links) >= len(links)
    return words if len(words[0]) > 1 and (len(set(map(len, words))) == 1 or is_linked) else []
