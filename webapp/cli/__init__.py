"""The `wordwalk` command. Exit status: 0, 1 for "no ladder" or findings, 2 for bad input."""

import io
import os
import sys
from collections.abc import Sequence
from typing import Any, NoReturn

import click

from webapp.cli.backups import backup, restore
from webapp.cli.checking.commands import check
from webapp.cli.comparing import compare
from webapp.cli.console import describe, note
from webapp.cli.exploring import explore
from webapp.cli.ladders import ladder, morphs
from webapp.cli.reading import read
from webapp.cli.scoring import score
from webapp.cli.serve import serve, sign_in
from webapp.cli.uploads import uploads
from webapp.cli.writer import write
from webapp.core.errors import InputError


class _PlainGroup(click.Group):
    """Ends every command with one of our exit statuses, and any failure with one plain message."""

    def main(self, args: Sequence[str] | None = None, *_: Any, **__: Any) -> NoReturn:
        # click's own gives a closed pipe the status that means "no ladder".
        try:
            with self.make_context("wordwalk", list(args or ())) as context:
                status = self.invoke(context)
            sys.stdout.flush()
        except InputError as error:
            status = _refuse(describe(error))
        except click.ClickException as error:
            status = _refuse(error.format_message())
        except click.exceptions.Exit as finished:
            status = finished.exit_code
        except KeyboardInterrupt:
            status = 130
        except BrokenPipeError:
            # The reader, such as `head`, has all it wants. Keep Python from complaining at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            status = 0
        except OSError as error:
            status = _refuse(f"{error.filename or 'Output'}: {error.strerror}.")
        sys.exit(status or 0)


@click.group(
    cls=_PlainGroup,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="wordwalk")
@click.pass_context
def wordwalk(context: click.Context) -> None:
    """Word ladders and a random writer. With no command, start the app."""
    if context.invoked_subcommand is None:
        context.invoke(serve)


for command in (
    serve,
    sign_in,
    ladder,
    compare,
    morphs,
    explore,
    write,
    score,
    check,
    read,
    uploads,
    backup,
    restore,
):
    wordwalk.add_command(command)


def main() -> None:
    _use_utf8()
    wordwalk.main(sys.argv[1:])


def _refuse(message: str) -> int:
    note(message)
    return 2


def _use_utf8() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
