"""Files named on the command line, read exactly as the app reads an upload."""

import sys
from pathlib import Path

import click

from webapp.cli.console import note
from webapp.core.errors import InputError
from webapp.core.ladders.graph import Graph
from webapp.core.reading import SourceFile
from webapp.library import bundled
from webapp.library.conversion import Job, convert
from webapp.library.items import Kind
from webapp.library.shelves import graph_of_list
from webapp.settings import MB, Settings


@click.command()
@click.argument("file")
@click.option("--words", is_flag=True, help="Read it as a word list, and print a word a line.")
@click.option("--encoding", help="Use this encoding, such as cp1251, in place of a guess.")
@click.option("--screen", is_flag=True, help="With --words, leave out slurs and obscenities.")
def read(file: str, words: bool, encoding: str | None, screen: bool) -> None:
    """Print a text or a word list as the app reads it."""
    if screen and not words:
        raise InputError("--screen works on word lists, so add --words.")
    content = read_file(file, "dictionary" if words else "text", encoding, screen)
    sys.stdout.write(content if content.endswith("\n") else content + "\n")


def read_file(name: str, kind: Kind, encoding: str | None = None, screened: bool = False) -> str:
    """The file's content. What was dropped or doubtful goes to standard error."""
    if not name:
        raise InputError("Type the name of a file.")
    settings = Settings.from_environment()
    try:
        # A file dragged into a console arrives in quotes.
        path = Path(name if Path(name).exists() else name.strip("\"'")).expanduser()
        with path.open("rb") as file:
            data = file.read(settings.file_mb * MB + 1)
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"Unable to open {name}: {reason}.") from error
    job = Job(kind, [SourceFile(path.name, data)], encoding=encoding, screened=screened)
    converted = convert(job, settings)
    for message in converted.report.notes:
        note(message)
    for reason, count, examples in converted.report.skipped:
        note(f"Skipped {count:,} ({reason})" + (f": {', '.join(examples)}" if examples else ""))
    return converted.content


def load_dictionary(name: str | None) -> Graph:
    if name is None or _is_bundled(name, "dictionary"):
        return bundled.build_dictionary(name or bundled.DEFAULT_DICTIONARY)
    return graph_of_list(read_file(name, "dictionary"))


def load_text(name: str) -> str:
    return bundled.read_text(name) if _is_bundled(name, "text") else read_file(name, "text")


def _is_bundled(name: str, kind: Kind) -> bool:
    """An id such as `hamlet` stands for a file, unless a file has that name."""
    item = bundled.items().get(name)
    return item is not None and item.kind == kind and not Path(name).is_file()
