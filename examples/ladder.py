"""Word ladders: turn one word into another, a letter at a time. `--all` shows every shortest way.

The search is breadth-first. A queue holds unfinished ladders, the shortest at the front, so the
first to reach the end word is as short as any. Each ladder is a stack, with its newest word on top.
"""

import sys
from collections import deque
from collections.abc import Iterator
from pathlib import Path

Word = str
Ladder = list[Word]


def neighbors(word: Word, words: set[Word], alphabet: str) -> list[Word]:
    """The words that differ from this one in exactly one letter."""
    changes = (word[:i] + letter + word[i + 1 :] for i in range(len(word)) for letter in alphabet)
    return [other for other in changes if other in words and other != word]


def shortest_ladders(start: Word, end: Word, words: set[Word], every: bool) -> Iterator[Ladder]:
    """One shortest ladder, or every one. Ladders may share a word only at the same height."""
    alphabet = "".join(sorted(set("".join(words))))
    queue = deque([[start]])
    height = {start: 0}  # the fewest steps that reach each word seen so far
    while queue:
        ladder = queue.popleft()
        if ladder[-1] == end:
            yield ladder
        elif len(ladder) <= height.get(end, len(ladder)):
            for word in neighbors(ladder[-1], words, alphabet):
                if word not in height or (every and height[word] == len(ladder)):
                    height[word] = len(ladder)
                    queue.append([*ladder, word])


def answer(start: Word, end: Word, words: set[Word], every: bool) -> str:
    """What to tell the user about one pair."""
    if start not in words or end not in words:
        return "Both words must be in the dictionary."
    if len(start) != len(end) or start == end:
        return "The words must be different, and of the same length."
    lines = [" ".join(reversed(ladder)) for ladder in shortest_ladders(start, end, words, every)]
    heading = f"From {end} back to {start}:" if lines else f"No ladder from {start} to {end}."
    return "\n".join([heading, *lines])


def ask_for_dictionary() -> set[Word]:
    """The words of a file that the user names, in lower case."""
    while True:
        try:
            return set(Path(input("Dictionary file name? ")).read_text("utf-8-sig").lower().split())
        except (OSError, UnicodeError):
            print("That file cannot be read. Try again.")


def ask_for_word(which: str) -> Word:
    return input(f"{which} word (or Enter to quit): ").strip().lower()


def main() -> None:
    words = ask_for_dictionary()
    while (start := ask_for_word("\nFirst")) and (end := ask_for_word("Second")):
        print(answer(start, end, words, every="--all" in sys.argv))


if __name__ == "__main__":
    main()
