"""Who may open which library: its key, and the browsers that it has let in.

A library is the `owner` of some items and classes. A browser's library is named by the hash of its
own secret, until a key or a sign-in link takes it to another. Only hashes are stored, so a backup
opens nothing.
"""

import re
import secrets
from pathlib import Path

from webapp.core.errors import InputError
from webapp.storage.database import Database
from webapp.storage.owners import owner_of, random_code

FILE_NAME = "access.sqlite3"

# Entry k takes the schema from version k to k + 1. Add entries; never edit one that is released.
MIGRATIONS = [
    [
        "CREATE TABLE keys (library TEXT PRIMARY KEY, hash TEXT NOT NULL UNIQUE)",
        "CREATE TABLE browsers (browser TEXT PRIMARY KEY, library TEXT NOT NULL)",
        "CREATE INDEX browsers_by_library ON browsers (library)",
        "CREATE TABLE teachers (proof TEXT PRIMARY KEY)",
    ],
    [
        "CREATE TABLE own_library (library TEXT NOT NULL)",
        "CREATE TABLE set_aside (browser TEXT, library TEXT, UNIQUE (browser, library))",
        "CREATE TABLE sign_in_links (hash TEXT PRIMARY KEY, made REAL NOT NULL)",
        "CREATE TABLE password (salt BLOB NOT NULL, hash BLOB NOT NULL)",
    ],
]

# Merely starting Wordwalk fills these, so they are no reason to refuse a restore.
SIGN_IN_TABLES = {"browsers", "teachers", "own_library", "sign_in_links", "password"}

KEY_LENGTH = 24  # which holds 114 bits


def read_key(typed: str) -> str:
    """A key without its hyphens, spaces and capitals. The link in its QR code will do too."""
    key = re.sub(r"[\W_]", "", typed.rpartition("#")[2]).lower()
    if len(key) != KEY_LENGTH:
        raise InputError(
            f"A key has {KEY_LENGTH} letters and digits, and this has {len(key):,}. "
            "Check it against your copy.",
            "key",
        )
    return key


def in_groups(key: str) -> str:
    return "-".join(key[at : at + 4] for at in range(0, len(key), 4))


class Access:
    """The stored keys. A `browser` is the hash of a browser's secret."""

    def __init__(self, folder: Path) -> None:
        self.database = Database(folder / FILE_NAME, MIGRATIONS, "keys", in_constant_use=True)

    def library_of(self, browser: str) -> str:
        return self._one("SELECT library FROM browsers WHERE browser = ?", browser) or browser

    def opened_by(self, key: str) -> str:
        """The library that has this key, or "" if none has."""
        return self._one("SELECT library FROM keys WHERE hash = ?", owner_of(key))

    def has_key(self, library: str) -> bool:
        return bool(self._one("SELECT hash FROM keys WHERE library = ?", library))

    def own_library(self) -> str:
        """The library of this computer's teacher, or "" before the first sign-in."""
        return self._one("SELECT library FROM own_library")

    def claim_own_library(self, library: str) -> str:
        """The library of this computer's teacher, which becomes this one if there was none."""
        with self.database.writing(durable=True) as db:
            query = "INSERT INTO own_library SELECT ? WHERE NOT EXISTS (SELECT 1 FROM own_library)"
            db.execute(query, (library,))
        return self.own_library()

    def new_key(self, browser: str) -> str:
        """Give the browser's library a key. If it replaces one, other browsers lose the library."""
        key = random_code(KEY_LENGTH)
        library = self.library_of(browser)
        with self.database.writing(durable=True) as db:
            if db.execute("DELETE FROM keys WHERE library = ?", (library,)).rowcount:
                query = "UPDATE browsers SET library = hex(randomblob(32)) WHERE library = ?"
                db.execute(query, (library,))
                db.execute("DELETE FROM set_aside WHERE library = ?", (library,))
            db.execute("INSERT INTO keys VALUES (?, ?)", (library, owner_of(key)))
            db.execute("REPLACE INTO browsers VALUES (?, ?)", (browser, library))
        return key

    def enter(self, browser: str, library: str, setting_aside: str = "") -> None:
        """Take a browser to a library. It gets back the one that it sets aside when it leaves."""
        with self.database.writing(durable=True) as db:
            db.execute(
                "DELETE FROM set_aside WHERE (browser, library) = (?, ?)", (browser, library)
            )
            if setting_aside:
                db.execute("REPLACE INTO set_aside VALUES (?, ?)", (browser, setting_aside))
            db.execute("REPLACE INTO browsers VALUES (?, ?)", (browser, library))

    def set_aside_by(self, browser: str) -> str:
        """The library that this browser set aside last, or "" if there is none."""
        query = "SELECT library FROM set_aside WHERE browser = ? ORDER BY rowid DESC"
        return self._one(query, browser)

    def leave(self, browser: str) -> None:
        """Take a browser out of its library, if a key or a sign-in link can open that again."""
        library = self.library_of(browser)
        if browser and (self.has_key(library) or library == self.own_library()):
            self.enter(browser, self.set_aside_by(browser) or secrets.token_hex(32))

    def close(self, library: str) -> None:
        """Forget a library that has been merged into another. Its key stops working."""
        with self.database.writing(durable=True) as db:
            for table in ("keys", "set_aside"):
                db.execute(f"DELETE FROM {table} WHERE library = ?", (library,))

    def _one(self, query: str, *values: str) -> str:
        with self.database.reading() as db:
            rows = db.execute(query, values).fetchall()
        return str(rows[0][0]) if rows else ""
