"""Is a legal passage too unlikely to have come from a right writer?

Each suspected bug gives the passage some probability, and so does the right model. If the writer
is right, the ratio of the two has a mean of at most 1, so it reaches K in at most 1 run in K
(Markov's inequality). That holds for a passage of any length, with no approximation.
"""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from webapp.core.checking.findings import Cause
from webapp.core.ngrams.tokens import Token

Context = tuple[Token, ...]
Successors = Callable[[Context], Mapping[Token, int]]

# With three suspects, one check raises a false alarm in at most 3 runs of 1,000,000.
LEAST_RATIO = 1_000_000
# How many draws the "any other odds" suspect takes to stop trusting the right odds.
PRIOR_WEIGHT = 2


def suspect(tokens: Sequence[Token], n: int, successors: Successors, tries: int) -> Cause | None:
    """The bug that explains the passage far better than chance. `tries` passages are tested."""
    log_ratio = dict.fromkeys((Cause.REPEATS_DROPPED, Cause.N_TOO_LARGE, Cause.WRONG_ODDS), 0.0)
    visits: Counter[Context] = Counter()
    drawn: Counter[Context] = Counter()
    for at in range(n, len(tokens)):
        context, token = tuple(tokens[at - n + 1 : at]), tokens[at]
        counts = successors(context)
        if len(counts) == 1:
            continue
        right = counts[token] / sum(counts.values())
        longer = successors((tokens[at - n], *context))
        learnt = (drawn[*context, token] + PRIOR_WEIGHT * right) / (visits[context] + PRIOR_WEIGHT)
        for cause, chance in (
            (Cause.REPEATS_DROPPED, 1 / len(counts)),
            (Cause.N_TOO_LARGE, longer.get(token, 0) / sum(longer.values())),
            (Cause.WRONG_ODDS, learnt),
        ):
            log_ratio[cause] += math.log(chance / right) if chance else -math.inf
        visits[context] += 1
        drawn[*context, token] += 1
    best = max(log_ratio.values())
    if best < math.log(LEAST_RATIO * tries):
        return None
    # "Any other odds" fits every bug a little, so a named bug that comes close is preferred.
    return next(cause for cause in log_ratio if log_ratio[cause] > best - math.log(1000))
