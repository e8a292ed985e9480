"""Which browsers are teachers', and the links, each good once, that make one so."""

import hashlib
import hmac
import secrets
import time

from webapp.storage.database import Database
from webapp.storage.owners import owner_of

LINK_MINUTES = 60


class SignIns:
    """A sign-in is a secret token in a cookie. It lasts until the `password` changes."""

    def __init__(self, database: Database, password: str) -> None:
        self._database, self._password = database, password.encode(errors="replace")

    def begin(self) -> str:
        """Return the token of a new sign-in."""
        token = secrets.token_urlsafe(24)
        with self._database.writing() as db:
            db.execute("INSERT INTO teachers VALUES (?)", (self._proof(token),))
        return token

    def end(self, token: str) -> None:
        with self._database.writing(durable=True) as db:
            db.execute("DELETE FROM teachers WHERE proof = ?", (self._proof(token),))

    def __contains__(self, token: str) -> bool:
        with self._database.reading() as db:
            query = "SELECT 1 FROM teachers WHERE proof = ?"
            return bool(db.execute(query, (self._proof(token),)).fetchall())

    def new_link(self) -> str:
        """Return the secret for a link that signs in this computer's teacher."""
        secret = secrets.token_hex(24)
        with self._database.writing() as db:
            db.execute("INSERT INTO sign_in_links VALUES (?, ?)", (owner_of(secret), time.time()))
        return secret

    def spend_link(self, secret: str) -> bool:
        """Return whether this link was good. It never is again."""
        with self._database.writing(durable=True) as db:
            db.execute(
                "DELETE FROM sign_in_links WHERE made < ?", (time.time() - LINK_MINUTES * 60,)
            )
            query = "DELETE FROM sign_in_links WHERE hash = ?"
            return bool(db.execute(query, (owner_of(secret),)).rowcount)

    def end_all_if_password_changed(self) -> bool:
        """Return whether it has changed since the last start, so that going back revives none."""
        with self._database.reading() as db:
            last = db.execute("SELECT salt, hash FROM password").fetchone()
        if last and self._slow_hash(last[0]) == last[1]:
            return False
        salt = secrets.token_bytes(16)
        with self._database.writing(durable=True) as db:
            if last:
                db.execute("DELETE FROM teachers")
            db.execute("DELETE FROM password")
            db.execute("INSERT INTO password VALUES (?, ?)", (salt, self._slow_hash(salt)))
        return bool(last)

    def _slow_hash(self, salt: bytes) -> bytes:
        return self._password and hashlib.scrypt(self._password, salt=salt, n=2**14, r=8, p=1)

    def _proof(self, token: str) -> str:
        return hmac.new(token.encode(), self._password, "sha256").hexdigest()
