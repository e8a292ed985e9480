"""Pack files into a zip."""

import io
import time
from collections.abc import Mapping
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

Files = Mapping[str, bytes | str | Path]


def zip_file(files: Files) -> bytes:
    write_zip(packed := io.BytesIO(), files)
    return packed.getvalue()


def write_zip(target: Path | IO[bytes], files: Files, mode: int = 0o644) -> None:
    """A path is packed from the disk, a piece at a time. Other contents get the Unix `mode`."""
    with ZipFile(target, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
        for name, content in files.items():
            if isinstance(content, Path):
                archive.write(content, name)
            else:
                member = ZipInfo(name, time.localtime()[:6])
                # Marked as made on Unix, or a zip from Windows would lose the mode.
                member.create_system, member.external_attr = 3, (0o100000 | mode) << 16
                archive.writestr(member, content, ZIP_DEFLATED, 1)
