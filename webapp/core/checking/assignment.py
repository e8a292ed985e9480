"""An assignment's settings, from a TOML file, flags or a form. The defaults are the kit's."""

import re
import shlex
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from typing import Annotated, Any, Literal, get_args, get_type_hints

import msgspec
from msgspec import Meta, inspect

from webapp.core.checking.findings import Level
from webapp.core.errors import InputError, quoted
from webapp.core.ngrams.model import LARGEST_N
from webapp.core.numbers import decimal_number, whole_number

TaskName = Literal["ladder", "morphs", "writer"]
TASKS: Sequence[TaskName] = get_args(TaskName)
Ignorable = Literal[
    "capitals", "line-ends", "mixed-lengths", "full-size",
    "ends", "one-step", "no-ladder",
    "punctuation", "spacing", "length", "odds",
]  # fmt: skip
Points = Annotated[float, Meta(ge=0.0, le=10_000.0)]
Text = Annotated[str, Meta(pattern=r"^[^\0]*$")]
_INSIDE_FOLDER = r"(?s)^(?![/\\]|.*(:|\.\.|\0))"
FileName = Annotated[str, Meta(pattern=_INSIDE_FOLDER)]

PLACEHOLDER = re.compile(r"\{([a-z]+)\}")
_PLACEHOLDERS = {
    "ladder": ["dictionary", "from", "to", "letters", "content", "output"],
    "morphs": ["dictionary", "letters", "content", "output"],
    "writer": ["text", "n", "words", "start", "content", "output"],
}
KIT_INPUT = {
    "ladder": ["{dictionary}", "{from}", "{to}", ""],
    "morphs": ["{dictionary}"],
    "writer": ["{text}", "{n}", "{words}", "0"],
}


@dataclass(frozen=True)
class Assignment:
    """Each field is a key of the file, and its type says which values that key accepts.

    docs/instructor/assignments.md says what each means.
    """

    task: TaskName
    level: Level = Level.GOOD
    points: Points = 10
    parts: Mapping[str, Points] = field(default_factory=dict)
    no_build: Points | None = None
    dictionary: Text = ""
    text: Text = ""
    pairs: Sequence[Text] | Text = ()
    files: Sequence[Text] = ()
    build: Text = ""
    run: Text = ""
    arguments: Sequence[Text] = ()
    input: Sequence[Text] | None = None
    opens: FileName = ""
    writes: FileName = ""
    timeout: Annotated[float, Meta(ge=0.1, le=3600.0)] = 10
    word_length: Annotated[int, Meta(ge=3, le=20)] = 0
    ignore: Sequence[Ignorable] = ()
    handle: Sequence[Literal["equal", "unknown", "unequal"]] = ()
    unit: Literal["words", "characters"] = "words"
    number: Literal["n", "order"] = "n"
    n: Sequence[Annotated[int, Meta(ge=1, le=LARGEST_N)]] = ()
    ring: bool = True
    opening_counts: bool = True

    def with_typed(self, **typed: str | bool | None) -> "Assignment":
        """The assignment with the values of some flags or form fields. None changes nothing.

        >>> Assignment("ladder").with_typed(points="7,5", level=None).points
        7.5
        """
        given = {key: typed_setting(key, text) for key, text in typed.items() if text is not None}
        return replace(self, **given)

    def lines_to_type(self, command: Sequence[str]) -> Sequence[str]:
        """The `input` or, without one, those of the kit's lines that are not given another way."""
        if self.input is not None or self.arguments:
            return self.input or []
        given = placeholders_in(command) | ({"dictionary", "text"} if self.opens else set())
        lines = [line for line in KIT_INPUT[self.task] if given.isdisjoint(placeholders_in([line]))]
        return lines if placeholders_in(lines) else []

    def fitted_to(self, command: Sequence[str]) -> "Assignment":
        """The assignment as it applies to a command. Raises if that lacks a value that it needs.

        A writer that is never told how many words to write cannot be held to a length.
        """
        told = placeholders_in([*command, *self.lines_to_type(command)])
        # A command may hold code, whose other braces are its own.
        self.check_placeholders(told & {"dictionary", "from", "to", "text", "n", "words"})
        if self.task == "ladder" and not told >= {"from", "to"}:
            raise InputError("Put {from} and {to} in the assignment's input or arguments.")
        if self.task == "writer" and "n" not in told and len(self.n) != 1:
            raise InputError(
                "Put {n} in the assignment's input or arguments. If the task has only one N, "
                "give that with the key n."
            )
        return self if "words" in told else replace(self, ignore=[*self.ignore, "length"])

    def asks_again(self, command: Sequence[str]) -> bool:
        """Whether a program takes one pair after another, until an empty line."""
        return list(self.lines_to_type(command)[-3:]) == KIT_INPUT["ladder"][1:]

    def check_placeholders(self, names: set[str]) -> None:
        known = _PLACEHOLDERS[self.task]
        if stray := names - set(known):
            raise InputError(
                f"The {self.task} task has nothing to put in {{{min(stray)}}}. "
                f"It has {', '.join(f'{{{name}}}' for name in known)}.",
                "assignment",
            )

    def wanted(self, asked: int, n: int) -> int | None:
        """The length of a right passage when so many tokens are asked for, if the task sets one."""
        return None if "length" in self.ignore else asked + (0 if self.opening_counts else n - 1)

    def tidied(self, text: str) -> str:
        """The text without any capitals or punctuation that a writer need not keep."""
        text = text.lower() if "capitals" in self.ignore else text
        return re.sub(r"[^\w\s]", "", text) if "punctuation" in self.ignore else text

    def to_n(self, number: int) -> int:
        """The size of the N-grams that a program uses when it is given this number."""
        return number + (self.number == "order")


def placeholders_in(templates: Sequence[str]) -> set[str]:
    return set(PLACEHOLDER.findall(" ".join(templates)))


def read_assignment(toml: str) -> Assignment:
    """The assignment that the text describes.

    >>> read_assignment('task = "writer"\\nring = false').ring
    False
    """
    try:
        values = tomllib.loads(toml)
    except tomllib.TOMLDecodeError as error:
        raise InputError(
            f"The assignment file cannot be read: {error}. Put text in straight quotation marks, "
            'as in task = "ladder", and write a folder\'s name with / and not \\.',
            "assignment",
        ) from None
    assignment = Assignment(**{k: _file_setting(k, v) for k, v in {"task": None, **values}.items()})
    try:
        command = [*shlex.split(assignment.run), *assignment.arguments]
    except ValueError:
        raise InputError(
            "In the assignment file, run has a quotation mark that is never closed.", "assignment"
        ) from None
    assignment.check_placeholders(placeholders_in([*command, *values.get("input", ())]))
    return assignment


# A level is written as its name, and "fail" cannot be asked for.
_TYPES = get_type_hints(Assignment, include_extras=True) | {
    "level": Literal["pass", "good", "excellent"]
}


def typed_setting(key: str, typed: str | bool) -> Any:
    """One key's value, from a flag or a form field. There, numbers come as text."""
    name = "N" if key == "n" else f"The {key}"
    value: object = typed
    match kind := inspect.type_info(_TYPES[key]):
        case inspect.FloatType(ge=float(low), le=float(high)):
            value = decimal_number(typed, name, low, high, key)
        case inspect.CollectionType(item_type=inspect.IntType(ge=int(low), le=int(high))):
            value = whole_number(typed, name, low, high, key)
        case inspect.LiteralType():
            value = str(typed).lower()
    try:
        return _validated(key, value)
    except msgspec.ValidationError:
        raise InputError(f"{name} must be {_in_words(kind)}.", key) from None


def _file_setting(key: str, value: object) -> Any:
    if key not in _TYPES:
        near = get_close_matches(key, _TYPES)
        raise InputError(f"An assignment has no key {quoted(key)}.", "assignment", near)
    try:
        return _validated(key, value)
    except msgspec.ValidationError:
        wanted = _in_words(inspect.type_info(_TYPES[key]))
        raise InputError(f"In the assignment file, {key} must be {wanted}.", "assignment") from None


def _validated(key: str, value: object) -> Any:
    if key == "n" and isinstance(value, int):
        value = [value]
    valid = msgspec.convert(value, _TYPES[key])
    return Level[valid.upper()] if key == "level" else valid


def _in_words(kind: inspect.Type) -> str:
    """The values that a type accepts, for a message."""
    match kind:
        case inspect.LiteralType(values=choices):
            return "one of " + ", ".join(f'"{choice}"' for choice in choices)
        case inspect.IntType() | inspect.FloatType():
            name = "whole number" if isinstance(kind, inspect.IntType) else "number"
            return f"a {name} from {kind.ge:,g} to {kind.le:,g}, without quotation marks"
        case inspect.BoolType():
            return "true or false, without quotation marks"
        case inspect.CollectionType(item_type=item):
            return f"a list in square brackets, in which each item is {_in_words(item)}"
        case inspect.DictType(value_type=item):
            return f"a table in braces, in which each value is {_in_words(item)}"
        case inspect.UnionType(types=[usual, *_]):
            return _in_words(usual)
        case inspect.StrType() if kind.pattern == _INSIDE_FOLDER:
            return 'a name within the folder, such as "words.txt"'
    return "in quotation marks"
