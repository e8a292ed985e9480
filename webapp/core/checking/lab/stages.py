"""The lab's two tracks. Each has three stages, and each stage is one function."""

from dataclasses import dataclass

from webapp.core.errors import InputError
from webapp.core.numbers import whole_number

LONGEST_SOURCE = 20_000  # characters


@dataclass(frozen=True)
class Stage:
    track: str
    number: int
    function: str
    title: str


TRACK_TITLES = {"ladder": "Code ladders", "writer": "Code the writer"}
STAGES = [
    Stage("ladder", 1, "neighbors", "Neighbours"),
    Stage("ladder", 2, "shortest_ladder", "A shortest ladder"),
    Stage("ladder", 3, "all_shortest_ladders", "All shortest ladders"),
    Stage("writer", 1, "build_map", "The map"),
    Stage("writer", 2, "next_word", "The next word"),
    Stage("writer", 3, "write", "A passage"),
]


def stages_of(track: str) -> list[Stage]:
    if track not in TRACK_TITLES:
        raise InputError(f"The track must be {' or '.join(TRACK_TITLES)}.", "track")
    return [stage for stage in STAGES if stage.track == track]


def find_stage(track: str, number: str | int) -> Stage:
    stages = stages_of(track)
    return stages[whole_number(number, "The stage", 1, len(stages), "stage") - 1]
