"""Right functions that stand in for a student's wrong ones, so that a fault costs one stage."""

from collections.abc import Sequence

from webapp.core.checking.findings import Outcome
from webapp.core.checking.lab.examination import StageResult
from webapp.core.checking.lab.trials import Transcript

_RIGHT = {
    "neighbors": """
def neighbors(word, words):
    from string import ascii_lowercase
    changed = (word[:i] + c + word[i + 1:] for i in range(len(word)) for c in ascii_lowercase)
    return KIND(new for new in changed if new != word and new in words)
""",
    "shortest_ladder": """
def shortest_ladder(start, end, words):
    queue, used = [[start]], {start}
    for ladder in queue:
        if ladder[-1] == end:
            return ladder
        queue += [[*ladder, word] for word in neighbors(ladder[-1], words) if word not in used]
        used.update(neighbors(ladder[-1], words))
""",
    "next_word": """
def next_word(model, prefix):
    from random import choice
    return choice(model[prefix])
""",
}


def stand_ins(result: StageResult, earlier: Sequence[StageResult], transcript: Transcript) -> str:
    """The source to try a stage again with, if a wrong earlier stage may be why it failed."""
    wrong = [each.stage.function for each in earlier if each.outcome is Outcome.WRONG]
    if result.outcome is Outcome.RIGHT or not result.is_written:
        return ""
    # The student's other functions may count on getting a set, or on getting a list.
    gave_set = any(isinstance(value, set) for value in transcript.replies[0].values)
    source = "".join(_RIGHT.get(function, "") for function in wrong)
    return source.replace("KIND", "set" if gave_set else "list")
