"""What one line of a ladder program's log holds: a pair, chains of words, or a remark."""

import re
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from webapp.core.checking.ladder.faults import is_step, without_letter_marks
from webapp.core.ladders.changes import change_between
from webapp.core.words import Pair, Word, letter_count, normalize

# A letter of any script, or its mark. Ignoring case would take "k" for the Kelvin sign.
_LETTER = r"(?-i:[^\s\d!-/:-@\[-`{-~\u2010-\u2bff«»])"
_WORD = rf"(?<!{_LETTER}){_LETTER}++(?:['’]{_LETTER}++){{0,3}}+"
# Chinese, Japanese, Korean and Thai may touch a word in Latin letters.
_UNSPACED = "[\u0e00-\u0eff\u2e80-\ud7ff\uff00-\uffef]"
_SCRIPT_CHANGE = re.compile(f"(?<={_UNSPACED})(?=[A-Za-z]{{2}})|(?<=[A-Za-z]{{2}})(?={_UNSPACED})")
_END = rf"[\"'“‘<\[]?({_WORD})[\"'”’>\]]?"
_ARROW = r" ?(?:<?[-=]{1,3}>|<-{1,3}|[→←⇒↔➔➜]) ?"
_PLAIN_FORM = re.compile(rf"({_WORD}) to ({_WORD}): ((?:{_WORD} ){{1,999}}+{_WORD})$")
_HEADING = re.compile(
    rf"\b(?:from|between|for):? {_END},? (?:back )?(?:to|and):? {_END}"
    rf"|{_END}(?:{_ARROW}| to ){_END} ?[:(\d]|^{_END} to {_END}$"
    rf"|^{_END},? (?!path|chain|route){_END}:(?= (?:no |none|impossible))"
    rf"|{_END} and {_END} are|{_END} can reach .{{1,30}} and {_END} can",
    re.IGNORECASE,
)
_NONE = re.compile(
    r"\b(no|not|0|zero|cannot|can't|couldn't|isn't|unable)\b[^:?]{0,40}"
    r"(ladder|path|solution|chain|route|connect|reach|possible|exist|found|find)"
    r"|impossible|unreachable|(^|[:?] ?)(none|null|\[ ?\])\.?$"
)
_REFUSAL = re.compile(r"same length|different|dictionary\b(?!.*[:?])|invalid|unknown|try again")
_TRACE = re.compile(r"\W*(debug|visit|(en|de)?queue|neighbo|explor|expand|frontier|level \d)\w*\W")
_ASIDE = re.compile(r"(?i)\b(e\.g\.|for example|such as|if there|if no) ?.*|\b\d+ (steps|words)\b")

# Words of prompts, which prove nothing where they stand next to a ladder.
_PROSE = """and any are begin bye close done end enter exit final find first for found has is
load one path press quit source start target the time type was with word words"""
PROSE = frozenset(_PROSE.split())


@dataclass
class Line:
    pair: Pair | None = None  # named, as in "from cat to dog"
    chains: list[list[Word]] = field(default_factory=list)  # words listed as a ladder's are
    is_certain: bool = False  # the task sheet's form, or arrows, show where a chain ends
    is_column: bool = False  # its chain was gathered from lines of one word each
    lone_word: str = ""  # a word that ends the line: typed input, or one rung
    label: str = ""  # what stands before that word
    says_none: bool = False
    refuses: bool = False
    is_unclear: bool = False  # it may hold a ladder in some other form


def words_in(text: str) -> list[Word]:
    return re.findall(_WORD, normalize(_SCRIPT_CHANGE.sub(" ", text)))


def bad_steps(chain: list[Word]) -> list[int]:
    return [at for at in range(1, len(chain)) if not is_step(chain[at - 1], chain[at])]


def read_line(text: str) -> Line:
    """Take a line apart.

    >>> read_line("Next? cat to dog: cat cot cog dog").chains
    [['cat', 'cot', 'cog', 'dog']]
    """
    text = _SCRIPT_CHANGE.sub(" ", without_letter_marks(text))
    text = _ASIDE.sub("", " ".join(text.split())).strip()
    if plain := _PLAIN_FORM.search(normalize(text)):
        pair, words = (plain[1], plain[2]), plain[3].split()
        if words == ["no", "ladder"] and len(pair[0]) == len(pair[1]):
            return Line(pair, says_none=True)
        if {words[0], words[-1]} == set(pair):
            return Line(pair, [words], is_certain=True)
    line, lower = Line(), normalize(text)
    for found in _HEADING.finditer(text):
        start, end = map(normalize, filter(None, found.groups()))
        if letter_count(start) == letter_count(end) and not re.search(
            _ARROW, text[: found.start()]
        ):
            line.pair = None if {start, end} <= PROSE else (start, end)
            text = f"{text[: found.start()]}:{text[found.end() :]}"
            break
    if _TRACE.match(lower) and not (line.pair or re.search("ladder|path|solution", lower)):
        return line
    _read_words(line, re.sub(r"(?:^|(?<=\w))>{1,3} ", ": ", text))
    line.refuses = bool(_REFUSAL.search(lower)) and not re.search(r"\bno (word )?ladder", lower)
    line.says_none = bool(_NONE.search(lower)) and not line.refuses
    return line


def _read_words(line: Line, text: str) -> None:
    text = re.sub(r"(?i)^\W*(?:step|rung)? ?#?\d+\W+", "", text)
    if re.fullmatch(r"(?:\w ){2,}\w", text):
        text = text.replace(" ", "")
    line.is_certain = re.search(_ARROW, text) is not None
    for phrase, mark in re.findall(r"([^:?!.()\[\]{}\d]+)(.?)", text):
        words = words_in(phrase)
        is_sentence = phrase.strip()[:1].isupper() and phrase.strip()[1:].islower()
        if joined := re.findall(rf"{_WORD}(?:[\"']?{_ARROW}[\"']?{_WORD})++", phrase):
            line.chains += map(words_in, joined)
        elif not _is_one_list(words):
            runs = (list(run) for length, run in groupby(words, letter_count) if length > 2)
            for run in (run for run in runs if len(bad_steps(run)) < len(run) - 1 > 1):
                line.is_unclear |= bool(bad_steps(run))  # prose may touch a ladder in a sentence
                line.chains += [] if bad_steps(run) else [run]
        elif len(bad_steps(words)) == len(words) - 1:
            is_prose = is_sentence or mark in (":", "?", ".", "!") or PROSE.intersection(words)
            line.chains += [] if is_prose else [words]
        elif len(words[0]) > 2 < len(words) or not (is_sentence or mark in (":", "?")):
            line.chains.append(words)
    listed = {word for chain in line.chains for word in chain}
    rest = sorted((w for w in words_in(text) if len(w) > 2 and w not in listed), key=len)
    line.is_unclear |= len({frozenset(two) for two in pairwise(rest) if is_step(*two)}) > 1
    # A ladder may run on beyond a bracket, as in "cold [cord card ward] warm".
    line.is_unclear |= any(
        (a in listed) != (b in listed) and is_step(a, b) and {a, b} - listed - PROSE
        for part in (re.split("[:?]", text) if listed else ())
        for a, b in pairwise(words_in(part))
    )
    lone = re.search(rf"(?:^|[:?)])[^\w:?)]*+({_WORD})(?:[^\w:?!.]|\d)*+\.?$", text)
    if lone and len(lone[1]) > 1 and not line.chains:
        line.lone_word, line.label = lone[1], text[: lone.start(1)].lower()


def _is_one_list(words: list[Word]) -> bool:
    """Whether these words are all of one length, or mostly lead from one to the next."""
    if len(words) < 2 or len(words[0]) < 2:
        return False
    lengths = list(map(letter_count, words))
    links = [change_between(*two) is not None for two in pairwise(words)]
    is_linked = links[0] and lengths[0] == lengths[-1] > 2 and 2 * sum(links) >= len(links)
    return len(set(lengths)) == 1 or is_linked or (len(words) > 2 and all(links))
