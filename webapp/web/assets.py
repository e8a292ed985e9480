"""The styles and scripts of each family of pages. A page loads those of its own family alone."""

from dataclasses import dataclass

from flask import Flask, Response, request

HEADER = "Wordwalk-Family"


@dataclass(frozen=True)
class Family:
    """`blueprints` says how the names of the family's blueprints begin."""

    blueprints: str
    styles: str = ""
    scripts: str = ""
    has_passages: bool = False


FAMILIES = [
    Family(
        "ladder",
        "tool ladders searches game sheets",
        "travel ripple picture meanings game game_history today tile_fields sheet sheet_edits",
    ),
    Family(
        "writer",
        "tool writer word_by_word",
        "travel stepper die words slider upload own_text",
        True,
    ),
    Family("code", "tool ladders searches writer check", "travel upload ripple"),
    Family(
        "class",
        "pages access ladders game writer class lessons",
        "polling lessons game tile_fields meanings",
        True,
    ),
    Family("library", "pages access library", "upload library_key", True),
    Family(
        "",
        "pages access ladders searches writer word_by_word",
        "game_history today polling picture ripple die",
        True,
    ),
]
EVERY_PAGE = Family("", "fonts base forms", "requests buttons drafts")
LESSONS_BAR = Family("", "class lessons", "polling lessons")


@dataclass(frozen=True)
class Assets:
    fonts: list[str]
    styles: list[str]
    scripts: list[str]
    header: dict[str, str]


def install(app: Flask) -> None:
    app.add_template_global(page_assets)
    app.before_request(_load_another_family_whole)


def page_assets(lessons_bar: object) -> Assets:
    """What this page loads. Each style sheet may override those before it."""
    family = _family()
    parts = [EVERY_PAGE, family, *([LESSONS_BAR] if lessons_bar else [])]
    fonts = ["atkinson-hyperlegible-next", *(["literata"] if family.has_passages else [])]
    styles = [*(name for part in parts for name in part.styles.split()), "presenting"]
    scripts = [name for part in parts for name in part.scripts.split()]
    return Assets(
        [f"vendor/fonts/{name}-latin.woff2" for name in fonts],
        [f"css/{name}.css" for name in dict.fromkeys(styles)],
        [f"js/{name}.js" for name in dict.fromkeys(scripts)],
        {HEADER: family.blueprints or "site"},
    )


def _family() -> Family:
    return next(each for each in FAMILIES if (request.blueprint or "").startswith(each.blueprints))


def _load_another_family_whole() -> Response | None:
    """A form can lead to another family's page, which a swap would show without its styles."""
    own = _family().blueprints or "site"
    if request.method != "GET" or request.headers.get(HEADER, own) == own:
        return None
    address = request.script_root + request.full_path.removesuffix("?")
    return Response(status=204, headers={"HX-Redirect": address, "Cache-Control": "no-store"})
