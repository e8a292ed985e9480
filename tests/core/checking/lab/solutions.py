"""Solutions to the lab in many styles: right ones, and each with one bug put in."""

CHANGES = """
def neighbors(word, words):
    found = []
    for i in range(len(word)):
        for letter in "abcdefghijklmnopqrstuvwxyz":
            new = word[:i] + letter + word[i + 1:]
            if new != word and new in words:
                found.append(new)
    return found
"""
QUEUE = """
def shortest_ladder(start, end, words):
    queue, used = [[start]], {start}
    while queue:
        ladder = queue.pop(0)
        if ladder[-1] == end:
            return ladder
        for word in neighbors(ladder[-1], words):
            if word not in used:
                used.add(word)
                queue.append(ladder + [word])
    return None
"""
LEVELS = """
def all_shortest_ladders(start, end, words):
    level, used, done = [[start]], {start}, []
    while level and not done:
        longer = []
        for ladder in level:
            for word in neighbors(ladder[-1], words):
                if word not in used:
                    longer.append(ladder + [word])
        used.update(ladder[-1] for ladder in longer)
        done += [ladder for ladder in longer if ladder[-1] == end]
        level = longer
    return done
"""
SCAN = """
def neighbors(word, words):
    return {w for w in words if len(w) == len(word) and sum(a != b for a, b in zip(w, word)) == 1}
"""
GENERATOR = """
import re
def neighbors(word, words):
    for i in range(len(word)):
        pattern = re.compile(f"{word[:i]}[^{word[i]}]{word[i + 1:]}")
        yield from filter(pattern.fullmatch, words)
"""
PARENTS = """
from collections import deque
def shortest_ladder(start, end, words):
    parent, queue = {start: None}, deque([start])
    while queue and end not in parent:
        word = queue.popleft()
        for near in neighbors(word=word, words=words):
            if near not in parent:
                parent[near] = word
                queue.append(near)
    ladder = deque()
    while end in parent:
        ladder.appendleft(end)
        end = parent[end]
    return ladder or None
"""
EATS_THE_SET = """
def shortest_ladder(start, end, words):
    words.discard(start)
    queue = [(start,)]
    for ladder in queue:
        print("queue:", queue)
        for word in list(neighbors(ladder[-1], words)):
            if word == end:
                return (*ladder, end)
            words.remove(word)
            queue.append((*ladder, word))
    return []
"""
A_STAR = """
import heapq
from dataclasses import dataclass
@dataclass(order=True)
class Node:
    estimate: int
    ladder: list
def shortest_ladder(start, end, words):
    heap, done = [Node(0, [start])], set()
    while heap:
        ladder = heapq.heappop(heap).ladder
        if ladder[-1] == end:
            return ladder
        if ladder[-1] not in done:
            done.add(ladder[-1])
            for word in neighbors(ladder[-1], words):
                left = sum(a != b for a, b in zip(word, end))
                heapq.heappush(heap, Node(len(ladder) + left, ladder + [word]))
"""
FIRST_OF_ALL = """
shortest_ladder = lambda *given: next(iter(all_shortest_ladders(*given)), None)
if __name__ == "__main__":
    print(shortest_ladder(input("From? "), input("To? "), set(open("words.txt"))))
"""
BACKTRACKS = """
def all_shortest_ladders(start, end, words):
    steps, layer = {end: 0}, [end]
    while layer and start not in steps:
        far = steps[layer[0]] + 1
        layer = list({n for w in layer for n in neighbors(w, words)} - steps.keys())
        steps.update(dict.fromkeys(layer, far))
    def walk(word):
        if word == end:
            yield (end,)
        for near in neighbors(word, words):
            if steps.get(near) == steps[word] - 1:
                yield from ((word, *rest) for rest in walk(near))
    return set(walk(start)) if start in steps else set()
"""
LADDER = CHANGES + QUEUE + LEVELS

MAP = """
import random
def build_map(tokens, n):
    model, ring = {}, tokens + tokens[:n - 1]
    for i in range(len(tokens)):
        model.setdefault(tuple(ring[i:i + n - 1]), []).append(ring[i + n - 1])
    return model
"""
CHOICE = """
def next_word(model, prefix):
    return random.choice(model[prefix])
"""
SLIDE = """
def write(model, length):
    prefix = random.choice(list(model))
    passage = list(prefix)
    while len(passage) < length:
        passage.append(next_word(model, prefix))
        prefix = prefix[1:] + (passage[-1],)
    return passage
"""
WINDOW = """
import random, collections
def build_map(tokens, n):
    model = collections.defaultdict(list)
    window = collections.deque(tokens[1 - n:], n - 1)
    while tokens:
        model[tuple(window)].insert(0, tokens[0])
        window.append(tokens.pop(0))
    return model
"""
WEIGHTED = """
def next_word(model, prefix):
    different = sorted(set(model[prefix]))
    print(prefix, different)
    return random.choices(different, [model[prefix].count(each) for each in different])[0]
"""
SHUFFLED = """
def next_word(model, prefix):
    copy = model[prefix][:]
    random.SystemRandom().shuffle(copy)
    return copy.pop()
"""
RECURSIVE = """
def write(model, length):
    first = min(model)
    if length <= len(first):
        return first[:length]
    before = write(model, length - 1)
    return (*before, next_word(model, before[-len(first):]))
"""
WRITER = MAP + CHOICE + SLIDE

# It counts each token afresh for every choice, so a long passage takes millions of lines.
SLOW_WRITER = WRITER.replace(
    "    return random.choice(model[prefix])",
    """    counts = {}
    for word in model[prefix]:
        counts[word] = 0
        for other in model[prefix]:
            if other == word:
                counts[word] += 1
    return random.choices(list(counts), list(counts.values()))[0]""",
)

RIGHT = {
    "ladder": {
        "plain": LADDER,
        "scan, parents, backtracking": SCAN + PARENTS + BACKTRACKS,
        "a generator of neighbours": GENERATOR + QUEUE + BACKTRACKS,
        "eats its set, prints, gives tuples": CHANGES + EATS_THE_SET + LEVELS,
        "A*": CHANGES + A_STAR + LEVELS,
        "a lambda and a main": SCAN + FIRST_OF_ALL + LEVELS,
        "tests itself": LADDER + "print(shortest_ladder('a', 'b', {'a', 'b'}))",
        "a dataclass with late annotations": "from __future__ import annotations"
        + CHANGES
        + A_STAR
        + LEVELS,
        "tabs and Windows line ends": LADDER.replace("    ", "\t").replace("\n", "\r\n"),
    },
    "writer": {
        "plain": WRITER,
        "a window and weights": WINDOW + WEIGHTED + SLIDE,
        "shuffles and recurses": MAP + SHUFFLED + RECURSIVE,
        "seeded": WRITER + "random.seed(1)",
    },
}


def bug(right, *swaps):
    for old, new in zip(swaps[::2], swaps[1::2], strict=True):
        assert old in right
        right = right.replace(old, new, 1)
    return right


def greedy(source):
    closest = "queue.sort(key=lambda l: sum(a != b for a, b in zip(l[-1], end)))"
    return bug(source, "ladder = queue.pop(0)", f"{closest}\n        ladder = queue.pop(0)")


WITH_SETS = SCAN + QUEUE + LEVELS
# Each has its first wrong stage, and its cause or else some words of its message.
FAULTY = {
    "ladder": [
        (1, "first_letter", bug(LADDER, "range(len", "range(1, len")),
        (1, "last_letter", bug(LADDER, "len(word))", "len(word) - 1)")),
        (1, "alphabet_end", bug(LADDER, "xyz", "xy")),
        (1, "alphabet_start", bug(LADDER, '"abc', '"bc')),
        (1, "own_neighbor", bug(LADDER, "new != word and ", "")),
        (1, "own_neighbor", bug(WITH_SETS, "== 1", "<= 1")),
        (1, "no_lookup", bug(LADDER, " and new in words", "")),
        (1, "other_lengths", bug(WITH_SETS, "len(w) == len(word) and ", "")),
        (1, "two_letters", bug(WITH_SETS, "== 1", "in (1, 2)")),
        (1, "Printing is not returning", bug(LADDER, "return found", "print(found)")),
        (1, "has not met", bug(LADDER, "found.append", "fuond.append")),
        (1, "should include “ojoko”", bug(LADDER, "ijk", "ik")),
        (1, "should include", bug(LADDER, "pqr", "pr")),
        (1, "differs only in letter 12", bug(LADDER, "len(word))", "len(word[:8]))")),
        (1, "left_over", "found = []" + bug(LADDER, "    found = []\n", "")),
        (
            1,
            "is None",
            bug(LADDER, "found.append", "found = found.append", "return found", "return found[:]"),
        ),
        (
            2,
            "there is one of 40 steps",
            bug(LADDER, "not in used:", "not in used and len(ladder) < 20:"),
        ),
        (
            2,
            "has 9 steps, and the shortest has 8",
            CHANGES + bug(A_STAR, "+ left", "+ 2 * left") + LEVELS,
        ),
        (3, "of the 24 shortest", bug(LADDER, "return done", "return done[:10]")),
        (2, "depth_first", bug(LADDER, "pop(0)", "pop()")),
        (2, "depth_first", bug(WITH_SETS, "pop(0)", "pop()")),
        (2, "greedy", greedy(LADDER)),
        (2, "no_used_words", bug(LADDER, "used.add(word)", "pass")),
        (2, "round and round", bug(LADDER, "queue.pop(0)", "queue[0]")),
        (2, "backwards", bug(LADDER, "return ladder", "return ladder[::-1]")),
        (2, "end_left_off", bug(LADDER, "return ladder", "return ladder[1:]")),
        (
            2,
            "stale_state",
            bug(
                LADDER,
                "words):\n    queue, used = [[start]], {start}",
                "words, used=set()):\n    queue = [[start]]",
            ),
        ),
        (2, "a list of words", bug(LADDER, "return ladder", "return len(ladder)")),
        (3, "one_ladder", bug(LADDER, "return done", "return done[:1]")),
        (3, "one_ladder", bug(LADDER, "longer.append", "used.add(word); longer.append")),
        (3, "marked_early", bug(LADDER, "longer.append", "used |= {word} - {end}; longer.append")),
        (
            3,
            "keeps_going",
            bug(
                LADDER,
                " and not done",
                "",
                "for ladder in longer)",
                "for ladder in longer if ladder[-1] != end)",
                "level = longer",
                "level = [l for l in longer if l[-1] != end]",
            ),
        ),
        (3, "given 2 times", bug(LADDER, "return done", "return done + done")),
        (3, "a list of ladders", bug(LADDER, "return done", "return done and done[0]")),
    ],
    "writer": [
        (1, "no_wrap", bug(WRITER, "range(len(tokens))", "range(len(tokens) - n + 1)")),
        (1, "places_skipped", bug(WRITER, "range(len(tokens))", "range(len(tokens) - 1)")),
        (1, "n_too_large", bug(WRITER, "    model, ring", "    n += 1\n    model, ring")),
        (1, "n_too_small", bug(WRITER, "    model, ring", "    n -= 1\n    model, ring")),
        (1, "repeats_dropped", bug(WRITER, "[]).append", "set()).add")),
        (
            1,
            "successor_replaced",
            bug(
                WRITER,
                "model.setdefault(",
                "model[",
                ", []).append(ring[i + n - 1])",
                "] = [ring[i + n - 1]]",
            ),
        ),
        (1, "tuples of tokens", bug(WRITER, "tuple(ring", "' '.join(ring")),
        (1, "a place that is not there", bug(WRITER, " + tokens[:n - 1]", "")),
        (2, "wrong_odds", bug(WRITER, "random.choice(model[prefix])", "model[prefix][0]")),
        (2, "wrong_odds", bug(WRITER, "(model[prefix])", "(model[prefix][1:] or model[prefix])")),
        (2, "repeats_dropped", bug(WRITER, "(model[prefix])", "(list(set(model[prefix])))")),
        (
            2,
            "one token",
            bug(WRITER, "random.choice(model[prefix])", "random.choices(model[prefix])"),
        ),
        (1, "left_over", "model = {}" + bug(WRITER, "model, ring = {}, ", "ring = ")),
        (1, "The map should have", bug(WRITER, ").append(", ").extend(")),
        (
            1,
            "The map should have",
            bug(WRITER, "tuple(ring[i:i + n - 1])", "tuple(map(str.lower, ring[i:i + n - 1]))"),
        ),
        (
            2,
            "changed the model",
            bug(
                WRITER,
                "random.choice(model[prefix])",
                "random.shuffle(model[prefix]) or model[prefix][0]",
            ),
        ),
        (2, "wrong_odds", bug(WRITER, "(model[prefix])", "(model[prefix][:10])")),
        (
            2,
            "follow a pattern",
            "turns = iter(range(10**6))"
            + bug(
                WRITER,
                "random.choice(model[prefix])",
                "model[prefix][next(turns) % len(model[prefix])]",
            ),
        ),
        (3, "not in the dict", bug(WRITER, "(passage[-1],)", "tuple(passage[-1])")),
        (3, "off_by_one", bug(WRITER, "< length", "<= length")),
        (3, "prefix_stuck", bug(WRITER, "prefix = prefix[1:] + (passage[-1],)", "pass")),
        (3, "not in the dict", bug(WRITER, "prefix[1:] + (", "prefix + (")),
        (3, "a list of 37 tokens", bug(WRITER, "return passage", "return ' '.join(passage)")),
    ],
}
