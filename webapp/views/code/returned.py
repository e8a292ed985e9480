"""What Run and Watch draw. A value that has the wrong form is not drawn, only described."""

from collections import Counter
from collections.abc import Sequence

from webapp.core.checking.lab.ladder_track import as_collection, as_ladders
from webapp.core.checking.lab.trials import Transcript, as_words
from webapp.core.checking.lab.tryouts import Tryout, choices
from webapp.core.checking.lab.writer_track import as_map
from webapp.core.ladders.moves import Moves
from webapp.core.ladders.searches.algorithms import BFS
from webapp.core.ladders.searches.recording import follow, record
from webapp.views.ladders.forms import chosen_graph
from webapp.views.ladders.ripples import Showing
from webapp.web.form import Form


def drawings(form: Form, tried: Sequence[Tryout], transcript: Transcript) -> dict[str, object]:
    values = {each.trial.function: each.value for each in tried}
    shows_map = form["action"] == "watch" or len(tried) == 1
    model = (shows_map and as_map(values.get("build_map"))) or {}
    passage = as_words(values.get("write"))
    ladders = as_ladders(values.get("all_shortest_ladders") or [values.get("shortest_ladder")])
    trial = tried[0].trial
    drawn: dict[str, object] = {
        "neighbors": sorted(as_collection(values.get("neighbors")) or ()),
        "ladders": ladders,
        "model": {prefix: Counter(successors) for prefix, successors in model.items()},
        "draws": Counter(as_words(values.get("next_word"))),
        "passage": passage,
        "choices_made": choices(model, passage, trial.case.n) if model and passage else [],
    }
    if trial.is_watched and transcript.asked:
        moves = Moves(chosen_graph(form), trial.case.pairs[0])
        textbook = record(BFS, moves)
        drawn["showing"] = Showing([follow(transcript.asked, moves), textbook])
        drawn["counts"] = len(transcript.asked), len(textbook.expanded)
    return drawn
