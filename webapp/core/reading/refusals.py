"""Why a file cannot be read, and what to do about it."""

from webapp.core.errors import InputError


class Unreadable(InputError):
    """A file that cannot be read. `cause` is a short name for the reason, such as "password"."""

    def __init__(self, message: str, cause: str) -> None:
        super().__init__(message, field="file")
        self.cause = cause

    def __reduce__(self) -> tuple[type["Unreadable"], tuple[str, str]]:
        # Reading runs in a child process, so a refusal has to survive pickling.
        return Unreadable, (str(self), self.cause)
