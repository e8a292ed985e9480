"""Change a lesson. Each function returns a new one, and steps are numbered from 1."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, replace

from webapp.core.classroom.lessons.lesson import Lesson, Step, make_lesson

# Each field that names a library item, and that item's kind.
ITEM_FIELDS = {
    "text": "text",
    "among": "text",
    "against": "text",
    "dictionary": "dictionary",
    "sheet": "sheet",
}
# The fields that speak of one text's or one word list's own words, or of a place in them.
_TIED_TO = {
    "text": {"start", "passage", "picks", "at", "search", "page", "containing", "phrase"},
    "dictionary": {"from", "to", "pairs", "word", "avoid", "everyday", "moves", "walk", "page"},
}
# These pages would open on a passage of their own choosing, which is about another text.
_NEED_A_PASSAGE = ("/writer/surprise", "/writer/author")
# Without a seed that was chosen for the old text, this page finds one that gives a real choice.
_OPENS_AT_A_CHOICE = "/writer/steps"


def with_step(lesson: Lesson, number: int, step: Step | None) -> Lesson:
    """The lesson with a step replaced, or deleted if it is None. Past the end, it is added."""
    steps = [*lesson.steps[: number - 1], *filter(None, [step]), *lesson.steps[number:]]
    return make_lesson(asdict(lesson), steps)


def with_step_moved(lesson: Lesson, number: int, to: int) -> Lesson:
    steps = list(lesson.steps)
    steps.insert(max(0, to - 1), steps.pop(number - 1))
    return replace(lesson, steps=steps)


def items_of(step: Step) -> list[tuple[str, str]]:
    """The kind and the id of each library item that a step uses."""
    named = ((kind, step.fields.get(name, [])) for name, kind in ITEM_FIELDS.items())
    return [(kind, item) for kind, items in named for item in items if item]


def steps_by_item(lesson: Lesson) -> dict[tuple[str, str], list[int]]:
    """Each text and word list that the lesson uses, with the numbers of its steps."""
    using: dict[tuple[str, str], list[int]] = {}
    for number, step in enumerate(lesson.steps, 1):
        for item in dict.fromkeys(items_of(step)):
            if item[0] in _TIED_TO:
                using.setdefault(item, []).append(number)
    return using


def with_items_swapped(
    lesson: Lesson, swaps: Mapping[str, str], opening_of: Callable[[str], str]
) -> Lesson:
    """The lesson with other texts or lists. A step loses the details that fitted the old one.

    `opening_of` gives the first few words of a text.
    """
    return replace(lesson, steps=[_swapped(step, swaps, opening_of) for step in lesson.steps])


def _swapped(step: Step, swaps: Mapping[str, str], opening_of: Callable[[str], str]) -> Step:
    new = {kind: swaps[item] for kind, item in items_of(step) if swaps.get(item, item) != item}
    if not new:
        return step
    stale = set[str]().union(*(_TIED_TO.get(kind, ()) for kind in new))
    if step.page == _OPENS_AT_A_CHOICE:
        stale.add("seed")
    fields = {
        name: [swaps.get(each, each) for each in values] if name in ITEM_FIELDS else values
        for name, values in step.fields.items()
        if name not in stale
    }
    if step.page in _NEED_A_PASSAGE and "text" in new:
        fields["passage"] = [opening_of(new["text"])]
    return replace(step, fields=fields, facts="")
