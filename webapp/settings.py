"""Every limit and setting, once. `WORDWALK_<NAME>` in the environment changes one."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

from platformdirs import user_data_path

from webapp.core.errors import InputError, quoted
from webapp.core.numbers import whole_number

T = TypeVar("T")

MB = 1_000_000
_WEB_ADDRESS = re.compile(r"https?://[\w.-]+(:\d+)?(/[^\s?#]*)?")
_SWITCH = dict.fromkeys(("1", "on", "yes", "true"), True) | dict.fromkeys(
    ("0", "off", "no", "false"), False
)


def _setting(default: T, help: str) -> T:
    return field(default=default, metadata={"help": help})


@dataclass(frozen=True, kw_only=True)
class Settings:
    data_dir: Path = field(
        default=user_data_path("wordwalk", appauthor=False),
        metadata={"help": "The folder that holds the uploads, the classes and the keys."},
    )
    uploads: bool = _setting(True, "Whether anyone may upload.")
    teacher_password: str = field(
        default="",
        repr=False,
        metadata={"help": "The password that signs in a school's teachers."},
    )
    # Only `wordwalk serve` can know this, so the environment cannot set it.
    is_private: bool = _setting(False, "Whether only this computer can reach the server.")
    public_url: str = _setting("", "What stands for localhost in shared links.")
    allowed_hosts: str = _setting("", "Public host names to answer to, with commas between.")
    behind_proxy: bool = _setting(False, "Trust one reverse proxy's X-Forwarded headers.")
    second_process: bool = _setting(True, "Whether `wordwalk serve` may use a second core.")

    file_mb: int = _setting(64, "The largest upload.")
    text_mb: int = _setting(40, "The most text in one upload, after unpacking.")
    list_words: int = _setting(2_000_000, "The most words in a word list.")
    word_letters: int = _setting(64, "The longest word in a word list or a ladder.")
    storage_mb: int = _setting(2_000, "The room for teachers' work. Students get a tenth more.")
    uploads_per_minute: int = _setting(120, "Uploads a minute from one network address.")
    convert_seconds: int = _setting(60, "The time allowed for reading one upload.")
    convert_memory_mb: int = _setting(2_000, "The memory allowed for reading one upload.")
    converters: int = _setting(3, "Uploads read at the same time.")
    waiting_uploads: int = _setting(120, "Uploads that may wait for their turn.")
    cache_mb: int = _setting(1_000, "The memory for built indexes and shared pages.")

    passage_words: int = _setting(10_000, "The most words in a passage.")
    passages: int = _setting(10, "The most passages on a page.")
    page_words: int = _setting(10_000, "The most words on a page with controls or marks on.")
    character_text_mb: int = _setting(5, "The largest text that a page reads by characters.")
    search_effort: int = _setting(5_000_000, "The most words that one page's searches look at.")
    download_mb: int = _setting(40, "The largest 1-morphs file or map that a page offers.")

    classes: int = _setting(500, "The most lessons and homeworks that are open at once.")
    class_players: int = _setting(600, "The most students in a class.")
    class_hours: int = _setting(0, "Delete a class this many hours after its last use; 0 is never.")
    wrong_codes_per_minute: int = _setting(120, "Wrong class codes a minute from one address.")

    def __post_init__(self) -> None:
        folder = Path(self.data_dir)
        with suppress(RuntimeError):  # ~name, where there is no such user
            folder = folder.expanduser()
        object.__setattr__(self, "data_dir", folder.absolute())
        if self.public_url and not _WEB_ADDRESS.fullmatch(self.public_url):
            raise InputError("WORDWALK_PUBLIC_URL must be an address such as http://10.0.0.5:8000.")

    @property
    def host_names(self) -> set[str]:
        named = {name.strip().lower() for name in self.allowed_hosts.split(",")}
        return (named | {urlsplit(self.public_url).hostname or ""}) - {""}

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> "Settings":
        values = {}
        for setting in fields(cls):
            variable = f"WORDWALK_{setting.name.upper()}"
            if (typed := environment.get(variable, "").strip()) and setting.name != "is_private":
                values[setting.name] = _parse(variable, typed, setting.default)
        return cls(**values)


def _parse(variable: str, typed: str, default: object) -> Any:
    if isinstance(default, bool):
        if typed.lower() not in _SWITCH:
            raise InputError(f"{variable} must be on or off, not {quoted(typed)}.")
        return _SWITCH[typed.lower()]
    if isinstance(default, int):
        return whole_number(typed, variable, min(default, 1), 10**12)
    return typed
