"""A random writer: each word is drawn from those that follow the last N-1 words in a text.

The text is read as a ring, its end joined to its start, so that every prefix has a next word.
"""

import random
from collections import defaultdict
from pathlib import Path

Word = str
Prefix = tuple[Word, ...]
Model = dict[Prefix, list[Word]]  # repeats are kept, so a common successor is drawn more often


def build_model(words: list[Word], n: int) -> Model:
    """Map each run of N-1 words to all the words that come next."""
    model = defaultdict(list)
    for i in range(len(words)):
        *prefix, successor = (words[(i + j) % len(words)] for j in range(n))
        model[tuple(prefix)].append(successor)
    return dict(model)


def write(model: Model, length: int) -> list[Word]:
    """Start from any prefix, and slide it along one random word at a time."""
    prefix = random.choice(list(model))
    passage = list(prefix)
    while len(passage) < length:
        passage.append(random.choice(model[prefix]))
        prefix = (*prefix, passage[-1])[1:]
    return passage


def ask_for_text() -> list[Word]:
    """The words of a file that the user names, with their capitals and punctuation."""
    while True:
        try:
            if words := Path(input("Input file name? ")).read_text("utf-8-sig").split():
                return words
            print("That file is empty. Try again.")
        except (OSError, UnicodeError):
            print("That file cannot be read. Try again.")


def ask_for_number(prompt: str, least: int, or_zero: bool = False) -> int:
    while True:
        typed = input(prompt).strip()
        if typed.isdecimal() and (int(typed) >= least or (or_zero and int(typed) == 0)):
            return int(typed)
        print(f"Type a whole number, {least} or more.")


def main() -> None:
    words = ask_for_text()
    n = ask_for_number("Value of N? ", 2)
    model = build_model(words, n)
    while length := ask_for_number("\nHow many words (0 to quit)? ", n, or_zero=True):
        print("...", *write(model, length), "...")


if __name__ == "__main__":
    main()
