"""One text at several values of N, from noise to quotation."""

from dataclasses import dataclass

from webapp.core.ngrams.explanations.origins import trace_origins
from webapp.core.ngrams.index import Index
from webapp.core.ngrams.model import Model, Source
from webapp.core.ngrams.writer import Request, write

LARGEST_COMPARED = 6
# Figures come from a longer passage than the one shown, so that they are steadier.
SAMPLE = 400
SHOWN = {"word": 40, "character": 200}
LONG_RUN = 8


@dataclass(frozen=True)
class Sample:
    """A passage at one N, with figures on how much of it was chosen and how much copied.

    `copied_share` is the share of tokens inside copied runs of `LONG_RUN` or more.
    """

    n: int
    pieces: list[tuple[str, bool]]  # the passage's start, and whether each piece is such a run
    choice_share: float
    copied_share: float
    longest_run: int


def compare(index: Index, seed: int) -> list[Sample]:
    """A sample for each N from 1 to `LARGEST_COMPARED`, all from the same seed."""
    return [_sample(index, n, seed) for n in range(1, min(LARGEST_COMPARED, len(index)) + 1)]


def _sample(index: Index, n: int, seed: int) -> Sample:
    model = Model([Source(index)], n)
    passage = write(model, Request(SAMPLE), seed)
    origins = trace_origins(model, passage)
    copied = sum(len(run) for run in origins.runs if len(run) >= LONG_RUN)
    shown = passage.tokens[: SHOWN[index.unit]]
    pieces = [
        (index.separator.join(shown[run.start : run.stop]), len(run) >= LONG_RUN)
        for run in origins.runs
        if run.start < len(shown)
    ]
    return Sample(n, pieces, origins.choice_share, copied / SAMPLE, origins.longest_run)
