"""Every kind of round that the `kinds` folder holds."""

from importlib import import_module
from pkgutil import iter_modules

from webapp.core.classroom import kinds
from webapp.core.classroom.task import AnyTask

_found: list[type[AnyTask]] = [
    import_module(f"{kinds.__name__}.{module.name}").KIND for module in iter_modules(kinds.__path__)
]
KINDS = {task.kind: task for task in sorted(_found, key=lambda task: task.place_in_menu)}
# The kinds that a teacher can set, as a round or as a lesson's step.
SETTABLE = {kind: task for kind, task in KINDS.items() if task.set_by}
