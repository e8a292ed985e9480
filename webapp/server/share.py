"""How two processes divide the connections between them.

The second takes none until the first has a number of them, so one person's work is all done in one
place. After that, each new connection goes to whichever has fewer, and one that has far more asks
browsers to connect again.
"""

from dataclasses import dataclass
from typing import Any

# The two read each other's count without a lock, so they must overlap, or neither might accept.
SLACK = 5
ABSENT = 10**9


@dataclass(frozen=True)
class Share:
    """Process number `me`'s part of the connections. Both can see the two `counts`."""

    me: int
    counts: Any
    connections_alone: int

    def takes_more(self, connections: int) -> bool:
        self.counts[self.me] = connections
        if self.counts[0] < self.connections_alone:
            return self.me == 0
        return bool(connections <= self.counts[1 - self.me] + SLACK)

    def is_too_large(self) -> bool:
        """The first's is, when a crowd has come before the second was ready."""
        fair = max(self.connections_alone, self.counts[1 - self.me] + 4 * SLACK)
        return bool(self.counts[self.me] > fair)
