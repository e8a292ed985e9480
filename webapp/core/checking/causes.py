"""Name the bug that keeps some steps from being taken, for ladders and for neighbours alike."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from webapp.core.checking.findings import Cause, Finding, Verdict
from webapp.core.words import Word

# Each bug, and whether it loses the step from one word to another.
_LOSES: dict[Cause, Callable[[Word, Word], bool]] = {
    Cause.FIRST_LETTER: lambda old, new: old[0] != new[0],
    Cause.LAST_LETTER: lambda old, new: old[-1] != new[-1],
    Cause.ALPHABET_END: lambda old, new: new.count("z") > old.count("z"),
    Cause.ALPHABET_START: lambda old, new: new.count("a") > old.count("a"),
    Cause.ACCENTS: lambda old, new: any(a != b > "z" for a, b in zip(old, new, strict=False)),
    Cause.ONE_WAY: lambda old, new: old < new,
}


def lost_steps(finding: Finding, verdicts: Sequence[Verdict]) -> Cause | None:
    """The one bug, if any, that bars all that was missed in this way, and no step that was taken.

    A search may run from either end, so each bug is tried in both directions.
    """
    if not finding.missed:
        return None
    alike = [each for v in verdicts for each in v.findings if each.fault is finding.fault]
    missed = [ladder for each in [finding, *alike] for ladder in each.missed]
    taken = [step for verdict in verdicts for step in verdict.steps]
    fits = {
        cause
        for cause, loses in _LOSES.items()
        for way in (1, -1)
        if all(any(loses(*step) for step in pairwise(ladder[::way])) for ladder in missed)
        and not any(loses(*step[::way]) for step in taken)
    }
    return fits.pop() if taken and len(fits) == 1 else None
