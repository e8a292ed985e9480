"""Find the passages in a random writer's console log."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from webapp.core.checking.writer.faults import Passage
from webapp.core.ngrams.index import Index
from webapp.core.ngrams.tokens import Token, bare_word

_OPENING = re.compile(r"(?:^|[?:>]) *+\d*+ *+(?:\.\.\.|…)(?!\.)\s*")
_CLOSING = re.compile(r"\s*(?:\.\.\.|…)\s*$")
_PROMPT = re.compile(
    r".*\b(?:file|filename|n|words|length|quit|generate\w*|passage|text|output|result|seed)\b"
    r"[^?:]{0,40}[?:]\s*(?:-?\d+\b)?",
    re.IGNORECASE,
)
_ECHOED_LENGTH = re.compile(r"\bwords\b[^?:]{0,40}[?:]\s*+(\d{1,9})\s*$", re.IGNORECASE)
_ASKS = re.compile(r"\?|how many|enter|quit|want|to (generate|write)", re.IGNORECASE)
LONGEST_PROMPT, MOST_PROMPTS = 300, 12


def unmarked_passages(lines: list[str], index: Index, n: int) -> tuple[list[Passage], list[int]]:
    """Passages with no marks round them, and the numbers of the lines taken for prompts."""
    rows = [(number, _after_prompt(line, index)) for number, line in enumerate(lines, 1)]
    blocks = [list(block) for filled, block in groupby(rows, lambda row: bool(row[1])) if filled]
    kept = [block for block in (_trimmed(block, index) for block in blocks) if block]
    if not kept:
        # Words drawn with no regard to their order are still an attempt at a passage.
        longest = max(blocks, key=lambda block: len(_tokens(block)), default=[])
        is_attempt = known_share(_tokens(longest), index) >= 0.9
        kept = [longest] if is_attempt else []
    used = {number for block in kept for number, _ in block}
    skipped = [number for number, tokens in rows if tokens and number not in used]
    return [passage for block in kept for passage in _parted(block, index, n)], skipped


def between_marks(lines: list[str]) -> Iterator[Passage]:
    """Passages that open with "...", and close with it on the same line or a later one."""
    at, asked = 0, None
    while at < len(lines):
        line = lines[at]
        at += 1
        if opening := _OPENING.search(line):
            first, body = at, [line[opening.end() :]]
            while not _CLOSING.search(body[-1][-20:]) and at < len(lines):
                if _OPENING.search(lines[at]) and lines[at].strip() not in ("...", "…"):
                    break
                body.append(lines[at])
                at += 1
            text = " ".join(body).rstrip()
            if text.endswith(("...", "…")):
                tokens = text.removesuffix("...").removesuffix("…").split()
                yield Passage(tokens, first, None if opening.start() else asked)
            else:
                at = first
        if line.strip():
            asked = length_typed(line)


def length_typed(line: str) -> int | None:
    """The number of words asked for, if the line is that question with its answer."""
    echoed = _ECHOED_LENGTH.search(line[-LONGEST_PROMPT:])
    return int(echoed[1]) if echoed and _ASKS.search(line) else None


Row = tuple[int, list[Token]]  # a line's number and its words


def _after_prompt(line: str, index: Index) -> list[Token]:
    """A line's words, without the prompts that stand before them when input is not echoed."""
    tokens = line.split()
    if _fit(tokens[:60], index) < 1:
        head = line[:LONGEST_PROMPT]
        cuts = [mark.end() for mark in re.finditer(r"[?:]\s*(?:-?\d+\b)?", head)]
        prompts = [cut for cut in cuts[:MOST_PROMPTS] if _PROMPT.fullmatch(head[:cut])]
        for cut in prompts:
            if _fit(head[:cut].split(), index) < 0.7:
                tokens = line[cut:].split()
                if _fit(tokens[:4], index) == 1 and len(tokens) > 1:
                    break
    is_quoted = len(tokens) > 1 and tokens[0][0] in "\"'“" and tokens[-1][-1] in "\"'”"
    if is_quoted and not (index.rows(tokens[:2]) and index.rows(tokens[-2:])):
        tokens = " ".join(tokens)[1:-1].split()
    return [token for token in tokens if token not in ("...", "…") or index.rows([token])]


def is_prompt(line: str) -> bool:
    """Whether the line is a question about the task, with at most one word typed after it."""
    found = _PROMPT.match(line) if len(line) < LONGEST_PROMPT else None
    return found is not None and len(line[found.end() :].split()) < 2


def _fit(tokens: Sequence[Token], index: Index) -> float:
    """The share of neighbouring words that are neighbours in the text too."""
    pairs = list(pairwise(tokens[:200]))
    return sum(bool(index.rows(pair)) for pair in pairs) / len(pairs) if pairs else 0


def known_share(tokens: Sequence[Token], index: Index) -> float:
    return sum(bare_word(token) in index.spellings for token in tokens) / max(1, len(tokens))


def _tokens(block: Sequence[Row]) -> list[Token]:
    return [token for _, tokens in block for token in tokens]


def _trimmed(block: list[Row], index: Index) -> list[Row]:
    """The block without the greetings and farewells at its two ends."""

    def is_passage(at: int) -> bool:
        tokens = block[at][1]
        if len(tokens) > 3:
            return _fit(tokens, index) > 0.6 or (
                len(tokens) > 15 and known_share(tokens, index) > 0.9
            )
        before, after = _tokens(block[max(0, at - 1) : at]), _tokens(block[at + 1 : at + 2])
        return 1 in (_fit(before[-1:] + tokens, index), _fit(tokens + after[:1], index))

    first = next((at for at in range(len(block)) if is_passage(at)), len(block))
    last = next((at for at in reversed(range(first, len(block))) if is_passage(at)), -1)
    return block[first : last + 1]


def _parted(block: list[Row], index: Index, n: int) -> list[Passage]:
    """One passage that wraps over the lines, or, if few lines lead on, a passage on each."""
    joins = [a[max(0, len(a) - n + 1) :] + b[: n - 1] for (_, a), (_, b) in pairwise(block)]
    leading_on = sum(
        all(index.rows(join[at : at + n]) for at in range(max(1, len(join) - n + 1)))
        for join in joins
    )
    if 2 * leading_on > len(joins) or all(len(tokens) <= n for _, tokens in block) or not joins:
        return [Passage(_tokens(block), block[0][0])]
    return [Passage(tokens, line) for line, tokens in block if known_share(tokens, index) > 0.7]
