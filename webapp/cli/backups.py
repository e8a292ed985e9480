"""`wordwalk backup` and `wordwalk restore`: everything that the data folder holds, as one file."""

from pathlib import Path

import click

from webapp.cli.options import data_dir_option, settings_with

file_argument = click.argument("file", type=click.Path(path_type=Path))


@click.command()
@file_argument
@data_dir_option
def backup(file: Path, data_dir: Path | None) -> None:
    """Save the whole data folder in one new file. The server may be running."""
    # Imported here, so that the other commands start quickly.
    from webapp.storage.backups import saving

    folder = settings_with(data_dir).data_dir
    saving.back_up(folder, file)
    click.echo(
        f"Saved {folder} in {file}. Keep it private. To bring it back, use wordwalk restore."
    )


@click.command()
@file_argument
@data_dir_option
def restore(file: Path, data_dir: Path | None) -> None:
    """Bring a backup back, into a data folder that has no data and is not in use."""
    from webapp.cli.instance import is_served
    from webapp.storage.backups import restoring

    folder = settings_with(data_dir).data_dir
    if is_served(folder):
        raise restoring.in_use(folder)
    restoring.restore(file, folder)
    click.echo(f"Restored {file} into {folder}. You can start Wordwalk now.")
