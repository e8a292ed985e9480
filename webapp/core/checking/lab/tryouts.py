"""Run and Watch: call a student's function on a pair or a text that they choose."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from webapp.core.checking.cases import Case
from webapp.core.checking.findings import Finding
from webapp.core.checking.lab import ladder_track, writer_track
from webapp.core.checking.lab.examination import judged
from webapp.core.checking.lab.trials import Transcript, Trial
from webapp.core.checking.lab.troubles import not_loaded, not_written
from webapp.core.checking.lab.writer_track import Map, Prefix
from webapp.core.errors import InputError, counted
from webapp.core.ladders.graph import Graph
from webapp.core.ladders.rules import CLASSIC, check_pair, check_word
from webapp.core.ngrams.tokens import Token
from webapp.core.words import letter_count

MOST_WORDS, MOST_TOKENS = 50_000, 10_000


@dataclass(frozen=True)
class Tryout:
    """What a trial's one call returned, if it did, and anything that is wrong."""

    trial: Trial
    has_returned: bool
    value: object
    finding: Finding | None

    @property
    def goes_beyond_the_task(self) -> bool:
        """Whether what was missed has letters other than the a to z that the task promises."""
        missed = self.finding.better if self.finding else ()
        return any(re.search("[^a-z]", word) for ladder in missed for word in ladder)


@dataclass(frozen=True)
class Choice:
    """One step of a passage: the prefix, how often the map lists each successor, and the pick."""

    prefix: Prefix
    successors: Counter[Token]
    chosen: Token


def ladder_trial(function: str, graph: Graph, first: str, second: str, is_watched: bool) -> Trial:
    """A call for the typed words. It is given only the dictionary's words of their length."""
    if function == "neighbors":
        start = end = check_word(graph, first)
    else:
        start, end = check_pair(graph, first, second, CLASSIC)
    words = graph.by_length[letter_count(start)]
    if len(words) > MOST_WORDS:
        raise InputError(
            f"This dictionary has {len(words):,} words of that length, and the lab takes "
            f"{MOST_WORDS:,}. Choose a smaller one.",
            "dictionary",
        )
    case = Case("your words", "\n".join(words), "full-size", pairs=[(start, end)])
    if function == "neighbors":
        return ladder_track.neighbors_trial(case, graph, [start])
    return replace(ladder_track.search_trial(function, case, graph), is_watched=is_watched)


def writer_trial(function: str, text: str, n: int, length: int) -> Trial:
    """A call on the text's opening. Its model comes from the student's own `build_map`."""
    tokens = text.split(maxsplit=MOST_TOKENS)[:MOST_TOKENS]
    if len(tokens) < n:
        raise InputError(f"This text has only {counted(len(tokens), 'word')}. Make N smaller.", "n")
    case = Case("your text", " ".join(tokens), "full-size", n=n, length=length)
    mapping = writer_track.map_trial(case)
    if function == "build_map":
        return mapping
    if function == "write":
        call = writer_track.write_call(case)
    else:
        model = writer_track.right_map(tokens, n)
        call = writer_track.draws_call(model, max(model, key=lambda each: len(set(model[each]))))
    return Trial(function, case, f"{mapping.given}\nmodel = {mapping.calls[0].line}", [call])


def tryouts(trials: Sequence[Trial], transcript: Transcript) -> list[Tryout]:
    """What came of each trial, up to the first that returned nothing."""
    results: list[Tryout] = []
    if transcript.trouble:
        return [Tryout(trials[0], False, None, not_loaded(transcript.trouble))]
    for trial, reply in zip(trials, transcript.replies, strict=False):
        if trial.function not in transcript.written:
            return [*results, Tryout(trial, False, None, not_written(trial.function, transcript))]
        finding = next(iter(judged(trial, reply).findings), None)
        if not reply.values:
            return [*results, Tryout(trial, False, None, finding)]
        if any(earlier.finding for earlier in results):
            finding = None  # it was given a wrong map, so it cannot be judged
        results.append(Tryout(trial, True, reply.values[0], finding))
    return results


def choices(model: Map, passage: Sequence[Token], n: int) -> list[Choice]:
    """Each token of a passage after its opening, with what the map offered there."""
    prefixes = (tuple(passage[at : at + n - 1]) for at in range(len(passage)))
    return [
        Choice(prefix, Counter(model.get(prefix, ())), chosen)
        for prefix, chosen in zip(prefixes, passage[n - 1 :], strict=False)
    ]
