"""Files named on the command line, read exactly as the app reads an upload."""

import re
import sys
from dataclasses import replace
from pathlib import Path

import click

from webapp.cli.console import note
from webapp.cli.options import reading_options
from webapp.core.errors import InputError
from webapp.core.ladders.graph import Graph
from webapp.core.ngrams.index import Index
from webapp.core.reading import Choices, SourceFile
from webapp.core.reading.corrections.finding import AsRead
from webapp.core.reading.corrections.texts import CorrectedText, keep_speeches
from webapp.core.reading.summary import ReadResult, UploadKind
from webapp.library import bundled
from webapp.library.shelves import graph_of_list
from webapp.running.reader import Job, run_job
from webapp.settings import MB, Settings
from webapp.storage.items import Item


@click.command()
@click.argument("file")
@click.option("--words", is_flag=True, help="Read it as a word list, and print a word a line.")
@click.option("--encoding", help="Use this encoding, such as cp1251, in place of a guess.")
@click.option("--screen", is_flag=True, help="With --words, leave out slurs and obscenities.")
@click.option("--skipped", is_flag=True, help="Also list every skipped entry, with its row.")
@click.option(
    "--speeches", is_flag=True, help="Keep a play's speeches, without labels or directions."
)
@click.option(
    "--speaker", metavar="NAME", multiple=True, help="Keep this part of a play. May be repeated."
)
@reading_options
def read(
    file: str,
    words: bool,
    encoding: str | None,
    screen: bool,
    skipped: bool,
    speeches: bool,
    speaker: tuple[str, ...],
    choices: Choices,
) -> None:
    """Print a text or a word list as the app reads it."""
    if screen and not words:
        raise InputError("--screen works on word lists, so add --words.")
    if words and (speeches or speaker):
        raise InputError("--speeches and --speaker work on texts, so leave out --words.")
    choices = replace(choices, usual=replace(choices.usual, encoding=encoding))
    if (item := _bundled(file, "dictionary")) or (item := _bundled(file, "text")):
        is_text = item.kind == "text"
        content = bundled.read_text(item.id) if is_text else "\n".join(bundled.read_words(item.id))
        note_licence(file)
        if is_text and words:
            choices = replace(choices, language=choices.language or item.language)
            job = Job("dictionary", prose=content, choices=choices, screened=screen)
            content = _reported(job, skipped).content
    else:
        kind: UploadKind = "dictionary" if words else "text"
        job = Job(kind, [_open(file)], choices=choices, screened=screen)
        content = _reported(job, skipped).content
    if speeches or speaker:
        play = AsRead(content)
        content = CorrectedText(play, [keep_speeches(play, speaker)]).kept()
    sys.stdout.write(content if content.endswith("\n") else content + "\n")


def load_dictionary(name: str | None) -> Graph:
    if name is None or _bundled(name, "dictionary"):
        return bundled.build_dictionary(name or bundled.DEFAULT_DICTIONARY)
    read = _reported(Job("dictionary", [_open(name)]))
    return graph_of_list(read.content, read.language)


def note_licence(name: str) -> None:
    """If the name is a bundled dictionary's, print the notice that must go with its words."""
    if _bundled(name, "dictionary") and (notice := bundled.dictionaries()[name].notice):
        note(notice.strip())


def load_text(name: str) -> str:
    if _bundled(name, "text"):
        return bundled.read_text(name)
    return _reported(Job("text", [_open(name)])).content


def load_index(name: str, characters: bool = False, choices: Choices | None = None) -> Index:
    """Return a text's index, in the text's own language."""
    choices = choices or Choices()
    if item := _bundled(name, "text"):
        language = bundled.language(choices.language or item.language)
        return Index(bundled.read_text(name), characters, language)
    read = _reported(Job("text", [_open(name)], choices=choices))
    return Index(read.content, characters, bundled.language(read.language))


def refuse_to_overwrite(output: str | None, *read: str | None) -> None:
    if output and Path(output).resolve() in [Path(name).resolve() for name in read if name]:
        raise InputError(
            f"Writing to {output} would destroy a file that is read. Use another name."
        )


def _open(name: str) -> SourceFile:
    if not name:
        raise InputError("Type the name of a file.")
    # A file dragged into a console arrives in quotes or, on macOS, with backslashes in it.
    spellings = [name, name.strip().strip("\"'"), re.sub(r"\\(.)", r"\1", name.strip())]
    try:
        paths = [Path(spelling).expanduser() for spelling in spellings]
        path = next(filter(Path.exists, paths), paths[1])
        with path.open("rb") as file:
            return SourceFile(path.name, file.read(Settings.from_environment().file_mb * MB + 1))
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"Unable to open {name}: {reason}.") from error


def _reported(job: Job, list_skipped: bool = False) -> ReadResult:
    """Return the job's result, after printing its notes to standard error."""
    result = run_job(job, Settings.from_environment(), bundled.lexicons)
    for message in result.summary.notes:
        note(message)
    for reason, count, examples in result.summary.skipped:
        note(f"Skipped {count:,} ({reason})" + (f": {', '.join(examples)}" if examples else ""))
    for file, row, text, reason in result.details["skipped"] if list_skipped else ():
        note(f"{file or 'The text'}, row {row}: {text} ({reason})")
    return result


def _bundled(name: str, kind: UploadKind) -> Item | None:
    """Return the bundled item with an id such as `hamlet`, or None if a file has that name."""
    item = bundled.items().get(name)
    return item if item and item.kind == kind and not Path(name).is_file() else None
