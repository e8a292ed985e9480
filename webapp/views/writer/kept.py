"""What a reader has typed or chosen, handed from each writer page to the next in the address."""

from urllib.parse import parse_qs, urlencode

from flask import request

from webapp.web.form import Form, link
from webapp.web.templating import error_at

Fields = dict[str, list[str]]

_MODEL = ["text", "weight", "n", "characters", "start"]
_WRITING = [
    *(*_MODEL, "words", "passages", "temperature", "containing"),
    *("sentences", "line_breaks", "tidy_quotes", "marks"),
]
# The fields that each page uses. It carries those of the others along, untouched.
_USED = {
    "writer.passages": _WRITING,
    "writer_chat.chat": ["ask", "chat_n", "add", "add_at", "drop"],
    "writer_lessons.steps": [*_MODEL, "temperature"],
    "writer_lessons.prefix_map": ["text", "n", "characters", "search", "order"],
    "writer_lessons.compare": ["text", "characters"],
    "writer_scoring.author": ["passage", "among", "n", "characters"],
    "writer_scoring.surprise": ["passage", "text", "n", "characters", "smoothing"],
    "writer_voice.phrases": ["text", "against"],
    "writer_voice.booklet": ["text", "n", "characters"],
}
# These open on the tiny text, which would be a poor default for the other pages.
_TINY_PAGES = ["writer_lessons.prefix_map", "writer_voice.booklet"]
# Pages share names such as `seed`, so a page packs its own passage into one field when it is left.
_PACKED = {"written": ["seed", "typed"], "by_hand": [*_MODEL, "seed", "picks"]}
KEPT_FIELDS = [*dict.fromkeys(name for used in _USED.values() for name in used), *_PACKED]


def kept_fields(form: Form, fits_in_address: bool) -> Fields:
    """What the reader chose. A page's own examples stay behind, and so does a refused value."""
    left_behind = {"n", "words", "among"} - form.sent
    left_behind |= {"passage", "ask", "chat_n", "smoothing", "order"} - form.in_use
    left_behind |= set(filter(error_at, ["n", "search", "among", "against"]))
    if error_at("text") or (request.endpoint in _TINY_PAGES and not form.was_sent("text")):
        left_behind |= {"text", "weight"}
    if not fits_in_address:
        left_behind |= {"passage", "ask", "add", "add_at", "drop"}
    kept = form.only(*(name for name in KEPT_FIELDS if name not in left_behind))
    if _is_on("writer.passages") and form.was_sent("seed") and not error_at("seed"):
        kept["written"] = _packed(form, "written")
    if _is_on("writer_lessons.steps") and form["picks"]:
        kept["by_hand"] = _packed(form, "by_hand")
    return kept


def with_written_passage(kept: Fields) -> Fields:
    """The kept fields for the Write page, with the seed that it had when it was left."""
    return kept | _unpacked(kept, "written")


def built_passage(form: Form) -> tuple[str, bool]:
    """The address of the passage left on Be the model, and whether the form has the same model.

    Its picks would mean nothing under another text or N.
    """
    others = form.only(*(name for name in KEPT_FIELDS if name not in _MODEL))
    built = _unpacked(others, "by_hand")
    is_same = form.fields_among(*_MODEL) == [
        (name, value) for name in _MODEL for value in built.get(name, [])
    ]
    return link("writer_lessons.steps", **(others | built)), is_same


def carried_fields(form: Form, *shown: str) -> list[tuple[str, str]]:
    """The kept fields that were sent, as hidden fields for a form that has only those `shown`."""
    return form.fields_among(*(n for n in KEPT_FIELDS if n in form.sent and n not in shown))


def share_address(form: Form) -> str:
    """The page's address without what it only carries, such as a passage pasted on another page."""
    used = _USED[request.endpoint or ""]
    changes: dict[str, object] = {name: None for name in KEPT_FIELDS if name not in used}
    if "text" in used and "weight" not in used:
        changes["text"] = form["text"]
    return form.address(typed=None, **changes)


def writer_controls(form: Form, to_share: bool = False) -> Fields:
    """What was set on the writer's pages, to last while a text is uploaded from there."""
    names = _WRITING if to_share else KEPT_FIELDS
    return form.only(*(name for name in names if name not in ("text", "weight", "written")))


def _is_on(endpoint: str) -> bool:
    return request.endpoint == endpoint


def _packed(form: Form, name: str) -> list[str]:
    return [urlencode(form.fields_among(*_PACKED[name]))]


def _unpacked(kept: Fields, name: str) -> Fields:
    fields = parse_qs("&".join(kept.get(name, [])))
    return {each: fields[each] for each in _PACKED[name] if each in fields} | {name: []}
