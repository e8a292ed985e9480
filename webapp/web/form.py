"""The values in a page's address, and the addresses made by changing some of them."""

from collections.abc import Mapping
from functools import lru_cache
from urllib.parse import quote_plus

from flask import g, request, url_for
from werkzeug.datastructures import MultiDict

from webapp.core.errors import InputError
from webapp.core.numbers import whole_number
from webapp.library.bundled import DEFAULT_DICTIONARY

# A page's links each repeat what was typed, and a page may have hundreds.
LONG_LINK, MOST_IN_LONG_LINKS = 1000, 5_000_000


def link(endpoint: str, /, **values: object) -> str:
    """An address that leaves out empty values. A list repeats its name."""
    if endpoint.startswith("."):
        endpoint = f"{request.blueprint}{endpoint}"
    path = _path(request.script_root, endpoint)
    query = "&".join([f"{_quoted(name)}={_quoted(value)}" for name, value in _pairs(values)])
    if len(query) > LONG_LINK:
        _count_long_link(len(query))
    return f"{path}?{query}" if query else path


def _quoted(text: str) -> str:
    return text if text.isascii() and text.isalnum() else quote_plus(text, safe=",")


def _count_long_link(length: int) -> None:
    g.in_long_links = g.get("in_long_links", 0) + length
    if g.in_long_links > MOST_IN_LONG_LINKS:
        g.in_long_links = 0  # the page that says so has links too
        raise InputError("What was typed is too long for this page. Go back, and shorten it.")


@lru_cache(maxsize=256)
def _path(prefix: str, endpoint: str) -> str:
    """An endpoint's path under a prefix, cached because a page has dozens of links."""
    return url_for(endpoint)


class Form:
    """What was typed, kept as text, so that a page can show it again beside a message."""

    def __init__(
        self, defaults: Mapping[str, str] | None = None, sent: MultiDict[str, str] | None = None
    ) -> None:
        sent = request.args if sent is None else sent
        self._defaults = defaults or {}
        self._values = {name: [value] for name, value in self._defaults.items()}
        self._values.update(sent.lists())
        self.sent = set(sent)
        self.left_behind: list[str] = []

    @classmethod
    def blank(cls) -> "Form":
        """A form with no values, for a page that reads nothing from its address."""
        return cls(sent=MultiDict())

    def __getitem__(self, name: str) -> str:
        values = self._values.get(name)
        return values[0] if values else ""

    def __setitem__(self, name: str, value: object) -> None:
        self._values[name] = [text for _, text in _pairs({name: value})]

    def leave_behind(self, error: InputError) -> None:
        """Go on without the field that is at fault, and keep the reason to show."""
        partners = {"from": ["to"], "to": ["from"], "text": ["weight"]}
        for name in (error.field or "", *partners.get(error.field or "", [])):
            self[name] = self._defaults.get(name)
            self.sent.discard(name)
        self.left_behind.append(str(error))

    def all(self, name: str) -> list[str]:
        return self._values.get(name, [])

    @property
    def in_use(self) -> set[str]:
        """The fields that differ from what a new page has."""
        usual = {"dictionary": DEFAULT_DICTIONARY, **self._defaults}
        return {name for name in self._values if self[name] not in ("", usual.get(name))}

    @property
    def has_emptied_field(self) -> bool:
        """Whether a field was sent empty. An address leaves it out, so its default would return."""
        return not all(self[name] for name in self._defaults)

    def was_sent(self, *names: str) -> bool:
        return not self.sent.isdisjoint(names)

    def is_on(self, name: str) -> bool:
        return self[name].lower() not in ("", "0", "off", "false", "no")

    def number(self, name: str, label: str, low: int, high: int) -> int:
        return whole_number(self[name] or low, label, low, high, name)

    def nearest(self, name: str, low: int, high: int) -> int:
        """The field's number, brought within range. A bad page or step must not lose the result."""
        if not self[name]:
            return low
        try:
            return max(low, min(high, whole_number(self[name], name, -(10**99), 10**99)))
        except InputError:
            return low

    def only(self, *names: str) -> dict[str, list[str]]:
        return {name: self._values[name] for name in names if name in self._values}

    def address(self, /, **changes: object) -> str:
        return self.address_of(request.endpoint or "home.home", **changes)

    def address_of(self, endpoint: str, /, **changes: object) -> str:
        return link(endpoint, **(self._values | changes))

    def fields(self, **changes: object) -> list[tuple[str, str]]:
        """The same values as `address`, for a form's hidden fields."""
        return _pairs(self._values | changes)

    def fields_among(self, *names: str) -> list[tuple[str, str]]:
        return _pairs(self.only(*names))


def _pairs(values: Mapping[str, object]) -> list[tuple[str, str]]:
    pairs = []
    for name, value in values.items():
        for each in value if isinstance(value, list) else (value,):
            if each is not None and each is not False and each != "":
                pairs.append((name, "1" if each is True else str(each)))
    return pairs
