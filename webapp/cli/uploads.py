"""`wordwalk uploads`: what the person who runs the server can do with everyone's uploads."""

from pathlib import Path

import click

from webapp.cli.options import data_dir_option, settings_with
from webapp.core.errors import InputError
from webapp.settings import MB
from webapp.storage.store import Store
from webapp.storage.store_schema import FILE_NAME


@click.group(no_args_is_help=True)
def uploads() -> None:
    """List and remove uploads. The server may be running."""


@uploads.command("list")
@data_dir_option
def list_uploads(data_dir: Path | None) -> None:
    """Print id, kind, time, words and name, with tabs between, the newest first."""
    for item in _open_store(data_dir).everything():
        words = item.summary.words if item.summary else ""
        click.echo(f"{item.id}\t{item.kind}\t{item.created}\t{words}\t{item.name}")


@uploads.command()
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@data_dir_option
def remove(ids: tuple[str, ...], data_dir: Path | None) -> None:
    """Delete uploads. If any id is wrong, nothing is deleted."""
    store = _open_store(data_dir)
    known = {item.id: item for item in store.everything()}
    if unknown := [item_id for item_id in ids if item_id not in known]:
        raise InputError(f"No upload has the id {unknown[0]}. See: wordwalk uploads list")
    for item_id in dict.fromkeys(ids):
        store.delete(item_id)
        click.echo(f"Removed {known[item_id].name}")


def _open_store(data_dir: Path | None) -> Store:
    settings = settings_with(data_dir)
    if not (settings.data_dir / FILE_NAME).is_file():
        raise InputError(f"There are no uploads in {settings.data_dir}. Check --data-dir.")
    return Store(settings.data_dir, settings.storage_mb * MB)
