"""Lay out a chart of the words expanded, on a scale of powers of ten, against ladder length."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, log10
from statistics import median

from webapp.core.ladders.searches.algorithms import ALGORITHMS, Algorithm
from webapp.core.ladders.searches.comparison import Comparison

LEFT, RIGHT, TOP, BOTTOM = 90, 510, 92, 320
MOST_TICKS = 12

Point = tuple[float, float]


@dataclass(frozen=True)
class Series:
    """One search: a point for each pair, and a line through the median at each length."""

    algorithm: Algorithm
    points: list[Point]
    medians: list[Point]


@dataclass(frozen=True)
class Chart:
    """The ticks map each value to its place. `left_out` counts the searches that have no point."""

    series: list[Series]
    x_ticks: dict[int, float]
    y_ticks: dict[int, float]
    left_out: int
    frame: tuple[int, int, int, int] = LEFT, RIGHT, TOP, BOTTOM


def lay_out_chart(comparisons: Sequence[Comparison]) -> Chart | None:
    """The chart of the finished searches whose pair has a known length, or None if none has."""
    plotted = [
        (effort.algorithm, pair.shortest, len(effort.expanded))
        for pair in comparisons
        for effort in pair.efforts
        if pair.shortest and not effort.ran_out
    ]
    if not plotted:
        return None
    _, all_steps, all_counts = zip(*plotted, strict=True)
    lengths = range(min(all_steps), max(all_steps) + 1)
    powers, band = max(1, ceil(log10(max(all_counts)))), (RIGHT - LEFT) / len(lengths)

    def x(steps: int, shift: float = 0) -> float:
        return round(LEFT + band * (steps - lengths.start + 0.5) + shift, 1)

    def y(count: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * log10(count) / powers, 1)

    series = []
    for place, algorithm in enumerate(ALGORITHMS.values()):
        shift = (place - 2) * min(6, band / 8)  # so that equal counts do not hide each other
        counts = defaultdict(list)
        for searched_by, steps, count in plotted:
            if searched_by is algorithm:
                counts[steps].append(count)
        points = [(x(steps, shift), y(count)) for steps in counts for count in counts[steps]]
        medians = [(x(steps, shift), y(median(counts[steps]))) for steps in sorted(counts)]
        series.append(Series(algorithm, points, medians))
    return Chart(
        series,
        {steps: x(steps) for steps in lengths[:: ceil(len(lengths) / MOST_TICKS)]},
        {10**power: y(10**power) for power in range(powers + 1)},
        len(ALGORITHMS) * len(comparisons) - len(plotted),
    )
