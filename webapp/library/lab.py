"""The lab's bundled parts: each stage's task, and the real words that its checks end with."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from textwrap import fill

from webapp.core.checking.lab.stages import Stage, stages_of
from webapp.core.ladders.graph import EVERYDAY_SIZE
from webapp.library import bundled


@dataclass(frozen=True)
class StageText:
    """What a student is told about a stage. All but `example` and `stub` are Markdown."""

    task: str
    example: str
    worked: str
    stub: str
    hints: Sequence[str]


@cache
def task_of(stage: Stage) -> StageText:
    return StageText(**bundled.read_toml("lab.toml")[stage.function])


def starting_code(track: str) -> str:
    return "\n\n".join(task_of(stage).stub for stage in stages_of(track))


@cache
def real_words() -> str:
    """The everyday English words of three letters, a word a line: few enough for a slow search."""
    sizes, crude = bundled.commonness(), bundled.language(bundled.DEFAULT_LANGUAGE).crude
    short = (word for word in sizes if len(word) == 3 and word.isascii() and word not in crude)
    return "".join(f"{word}\n" for word in sorted(short) if sizes[word] <= EVERYDAY_SIZE)


def task_file(track: str) -> str:
    """A Python file to work in without the lab: each stub, under its task as a comment."""
    parts = [f"# To check this file, run: wordwalk check functions {track} {track}.py\n"]
    for stage in stages_of(track):
        task = task_of(stage)
        prose = task.task.replace("**", "").replace("−", "-").split("\n\n")
        told = [f"Stage {stage.number}: {stage.title}", *map(fill, prose), task.example.strip()]
        lines = "\n\n".join(told).splitlines()
        parts.append("".join(f"# {line}".rstrip() + "\n" for line in lines) + task.stub)
    return "\n\n".join(parts)
