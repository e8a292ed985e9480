"""The error for bad input, and helpers for wording its messages."""

from collections.abc import Sequence


class InputError(ValueError):
    """Bad input. The message says what happened and what to try, and is safe to show as it is.

    `field` names the input at fault, and `suggestions` are values that would work in its place.
    """

    def __init__(self, message: str, field: str = "", suggestions: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.field = field
        self.suggestions = tuple(suggestions)


class Missing(InputError):
    """No item has this id."""


class Deleted(Missing):
    """An item had this id once."""


class NotAllowed(InputError):
    """The visitor may not do this."""


class TryLater(InputError):
    """The server is too busy for this just now."""


class NoRoom(InputError):
    """The quota or the disk is full."""


class TooLarge(InputError):
    """An upload is past one of the size limits."""


def shorten(text: str, longest: int = 40) -> str:
    """The text, cut with an ellipsis if it is too long to show whole."""
    return text if len(text) <= longest else text[: longest - 1] + "…"


def quoted(text: str) -> str:
    """The text, shortened and in quotation marks, for use in a message."""
    return f"“{shorten(text)}”"


def counted(number: int, noun: str) -> str:
    """A number with its noun, singular or plural: '1 step', '1,200 ladders'."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(names: Sequence[str], most: int = 10) -> str:
    """The first few names with commas between, and how many more there are."""
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if names[most:] else "")
