"""The flags that several commands share."""

import functools
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from webapp.core.ladders.rules import Rules, split_words
from webapp.core.reading import Choices, FileChoice
from webapp.core.reading.languages import language_code
from webapp.settings import Settings

dictionary_option = click.option(
    "--dictionary", metavar="FILE", help="A word list to use in place of the bundled one."
)
data_dir_option = click.option(
    "--data-dir", metavar="D", type=click.Path(path_type=Path), help="The folder of stored work."
)


def settings_with(data_dir: Path | None) -> Settings:
    settings = Settings.from_environment()
    return replace(settings, data_dir=data_dir) if data_dir else settings


def rule_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the flags that change a ladder's rules. The command gets them as one `rules`."""

    @click.option("--avoid", metavar="W,W", multiple=True, help="Words that no ladder may use.")
    @click.option("--add-remove", is_flag=True, help="Adding or removing a letter is a step too.")
    @click.option("--any-ends", is_flag=True, help="FROM and TO need not be in the dictionary.")
    @click.option("--everyday", is_flag=True, help="Use only everyday words between the ends.")
    @functools.wraps(command)
    def with_rules(
        avoid: tuple[str, ...], add_remove: bool, any_ends: bool, everyday: bool, **others: Any
    ) -> Any:
        avoided = frozenset(split_words(",".join(avoid)))
        return command(rules=Rules(avoided, add_remove, any_ends, everyday), **others)

    return with_rules


def reading_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the flags that say how to read a file. The command gets them as one `choices`."""

    @click.option(
        "--column",
        metavar="NAME",
        multiple=True,
        help="Read this column of a table: its heading, or its number from 1. May be repeated.",
    )
    @click.option(
        "--sheet",
        metavar="NAME",
        multiple=True,
        help="Read this sheet: its name, or its number from 1. May be repeated.",
    )
    @click.option(
        "--heading-row",
        metavar="ROW",
        type=click.IntRange(0),
        help="The number of a table's heading row, or 0 if it has none.",
    )
    @click.option("--language", metavar="CODE", help="The file's language, such as fr or tr.")
    @functools.wraps(command)
    def with_choices(
        column: tuple[str, ...],
        sheet: tuple[str, ...],
        heading_row: int | None,
        language: str | None,
        **others: Any,
    ) -> Any:
        choice = FileChoice(sheets=sheet, columns=column, heading_row=heading_row)
        code = language_code(language) if language else ""
        return command(choices=Choices(choice, language=code), **others)

    return with_choices
