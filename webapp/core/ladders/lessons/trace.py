"""The textbook search, a queue of stacks, run once and replayed one step at a time."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass
from typing import Literal, NamedTuple

from webapp.core.ladders.graph import Graph
from webapp.core.ladders.ladders import Ladder
from webapp.core.ladders.moves import moves_for
from webapp.core.ladders.rules import CLASSIC, Rules
from webapp.core.ladders.search import search_from_both_ends
from webapp.core.words import Word

Action = Literal["begin", "take", "extend", "found", "stuck"]


class Stack(NamedTuple):
    """A partial ladder. Stacks share what lies beneath their tops, so a copy costs nothing."""

    top: Word
    beneath: Stack | None = None
    depth: int = 0

    def words(self) -> Ladder:
        words, stack = [self.top], self.beneath
        while stack:
            words.append(stack.top)
            stack = stack.beneath
        return words[::-1]


@dataclass(frozen=True)
class Frame:
    """The state of the search just after one step. Long lists hold only their first few."""

    action: Action
    taken: Ladder
    added: list[Word]
    passed_over: list[Word]
    queue_front: list[Ladder]
    queue_length: int
    latest_used: list[Word]
    used_count: int
    came_from: dict[Word, Word]  # for the latest used words


@dataclass(frozen=True)
class Outcome:
    """What one way of searching found, and how many words it met on the way."""

    visited: int
    steps: int | None


class Trace:
    """Step 0 sets up. Then each stack has two steps: it is taken, then extended or returned."""

    def __init__(self, graph: Graph, first: str, second: str, rules: Rules = CLASSIC) -> None:
        self.moves = moves_for(graph, first, second, rules)
        self.start, self.end = self.moves.ends
        self._stacks = [Stack(self.start)]  # every stack ever queued, in order
        self._queued = [1]  # how many that was after 0, 1, 2... stacks had been extended
        self.ladder = self._breadth_first()
        extended = len(self._queued) - 1
        self.last_step = 2 * extended + (2 if self.ladder else 1)

    def _breadth_first(self) -> Ladder | None:
        queue = deque(self._stacks)
        used = {self.start}
        while queue:
            stack = queue.popleft()
            if stack.top == self.end:
                return stack.words()
            for neighbor in self.moves.neighbors(stack.top):
                if neighbor not in used:
                    used.add(neighbor)
                    queue.append(Stack(neighbor, stack, stack.depth + 1))
                    self._stacks.append(queue[-1])
            self._queued.append(len(used))
        return None

    def frame(self, step: int, stacks_shown: int = 6, words_shown: int = 40) -> Frame:
        action = self._action(step)
        taken = min((step + 1) // 2, len(self._stacks))
        queued = self._queued[min(step // 2, len(self._queued) - 1)]
        in_hand = self._stacks[taken - 1].words() if action not in ("begin", "stuck") else []
        added, passed_over = [], []
        if action == "extend":
            added = [stack.top for stack in self._stacks[self._queued[taken - 1] : queued]]
            passed_over = sorted(set(self.moves.neighbors(in_hand[-1])) - set(added))
        latest = self._stacks[max(0, queued - words_shown) : queued]
        return Frame(
            action,
            in_hand,
            added,
            passed_over,
            [stack.words() for stack in self._stacks[taken : min(queued, taken + stacks_shown)]],
            queued - taken,
            [stack.top for stack in latest],
            queued,
            {stack.top: stack.beneath.top for stack in latest if stack.beneath},
        )

    def next_depth(self, step: int) -> int:
        """The step that first takes a taller stack than any so far, or else the last step."""
        taken = min((step + 1) // 2, len(self._stacks))
        depth = self._stacks[taken - 1].depth if taken else 0
        taller = (at for at in range(taken, len(self._stacks)) if self._stacks[at].depth > depth)
        return min(2 * next(taller, self.last_step) + 1, self.last_step)

    def compare(self) -> dict[str, Outcome]:
        """The same pair by three searches. A word counts as visited once it is marked as used."""
        steps = len(self.ladder) - 1 if self.ladder else None
        return {
            "breadth-first": Outcome(len(self._stacks), steps),
            "two-ended": self._two_ended(),
            "depth-first": self._depth_first(),
        }

    def _two_ended(self) -> Outcome:
        forward, backward = search_from_both_ends(self.start, self.end, self.moves)
        steps = len(forward) + len(backward) - 2 if forward[-1] & backward[-1] else None
        return Outcome(len(set[Word]().union(*forward, *backward)), steps)

    def _depth_first(self) -> Outcome:
        """Always go on from the newest word, and back up only from a dead end."""
        used = {self.start}
        untried = [iter(self.moves.neighbors(self.start))]
        while untried:
            word = next((word for word in untried[-1] if word not in used), None)
            if word is None:
                untried.pop()
                continue
            used.add(word)
            if word == self.end:
                return Outcome(len(used), len(untried))
            untried.append(iter(self.moves.neighbors(word)))
        return Outcome(len(used), None)

    def _action(self, step: int) -> Action:
        if step == self.last_step:
            return "found" if self.ladder else "stuck"
        return "begin" if step == 0 else "take" if step % 2 else "extend"
