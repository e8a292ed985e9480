"""What a data folder holds. A backup is a zip of it, with a manifest that lists the files."""

import re
from pathlib import Path

from webapp.storage.staging import STAGING

MANIFEST, FORMAT = "wordwalk-backup.json", 1
DATABASE_ENDING = ".sqlite3"

# What a running server or the operating system makes for itself. A database's copy includes what
# is in its write-ahead log.
_NOT_DATA = re.compile(
    r".*\.sqlite3-(wal|shm|lock|reserve|journal)|.*\.(lock|stamp)"
    rf"|{STAGING}|lost\+found|\.DS_Store|Thumbs\.db|desktop\.ini"
)


def data_files(folder: Path) -> list[Path]:
    """Every file of data in a folder and below it. A folder that is missing has none."""
    entries = sorted(folder.iterdir()) if folder.exists() else []
    kept = [entry for entry in entries if not _NOT_DATA.fullmatch(entry.name)]
    below = [file for entry in kept if entry.is_dir() for file in data_files(entry)]
    return [*filter(Path.is_file, kept), *below]


def is_database(file: Path) -> bool:
    return file.suffix == DATABASE_ENDING
