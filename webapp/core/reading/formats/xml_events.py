"""An XML part of a package as a stream of events, so that no tree of it is ever in memory."""

from collections.abc import Container, Iterator, Mapping
from xml.parsers import expat

from webapp.core.reading.formats.package import Package
from webapp.core.reading.refusals import damaged

START, END, TEXT = "start", "end", "text"

Attributes = Mapping[str, str]
Event = tuple[str, str, Attributes]
_NO_ATTRIBUTES: Attributes = {}


def events(package: Package, path: str, skip: Container[str] = ()) -> Iterator[Event]:
    """(START, tag, attributes), (TEXT, text, {}) and (END, tag, {}), in the document's order.

    Tags lose their prefixes, so `w:p` is `p`. Of an element in `skip`, only START is reported.
    """
    ready: list[Event] = []
    skipped_depth = 0

    def start(tag: str, attributes: Attributes) -> None:
        nonlocal skipped_depth
        tag = _unprefixed(tag)
        if not skipped_depth:
            ready.append((START, tag, attributes))
        if skipped_depth or tag in skip:
            skipped_depth += 1

    def end(tag: str) -> None:
        nonlocal skipped_depth
        if skipped_depth:
            skipped_depth -= 1
        else:
            ready.append((END, _unprefixed(tag), _NO_ATTRIBUTES))

    def text(characters: str) -> None:
        if not skipped_depth:
            ready.append((TEXT, characters, _NO_ATTRIBUTES))

    def refuse_entity(*_declaration: object) -> None:
        raise expat.ExpatError("no office program defines entities, and they can grow without end")

    def parse(chunk: bytes, is_last: bool = False) -> None:
        try:
            parser.Parse(chunk, is_last)
        except (expat.ExpatError, LookupError, ValueError):
            raise damaged(package.name) from None

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = text
    parser.EntityDeclHandler = refuse_entity
    for chunk in package.chunks(path):
        parse(chunk)
        yield from ready
        ready.clear()
    parse(b"", is_last=True)
    yield from ready


def elements(package: Package, path: str, tag: str) -> list[Attributes]:
    """The attributes of each element with this tag."""
    return [found for kind, name, found in events(package, path) if (kind, name) == (START, tag)]


def attribute(attributes: Attributes, name: str) -> str:
    """An attribute's value, whatever its prefix, or '' if there is none."""
    return next((value for key, value in attributes.items() if _unprefixed(key) == name), "")


def _unprefixed(name: str) -> str:
    return name.rpartition(":")[2]
