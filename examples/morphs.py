"""1-morphs: list each word of a dictionary with the words that are one letter away.

Comparing every word with every other takes hours on a real dictionary. Instead, notice that
`times` and `timer` both fit the pattern `time_`, and file each word under its few patterns.
"""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

Word = str
Pattern = tuple[str, str]  # the letters before a blank, and the letters after it


def patterns(word: Word) -> Iterator[Pattern]:
    """Each way to blank out one letter: _at, c_t and ca_ for cat."""
    return ((word[:i], word[i + 1 :]) for i in range(len(word)))


def morphs(words: set[Word]) -> dict[Word, list[Word]]:
    """Each word's neighbours, with the words and the neighbours in alphabetical order."""
    fitting = defaultdict(list)
    for word in words:
        for pattern in patterns(word):
            fitting[pattern].append(word)
    return {
        word: sorted(other for p in patterns(word) for other in fitting[p] if other != word)
        for word in sorted(words)
    }


def ask_for_dictionary() -> set[Word]:
    """The words of a file that the user names, in lower case."""
    while True:
        try:
            return set(Path(input("Dictionary file name? ")).read_text("utf-8-sig").lower().split())
        except (OSError, UnicodeError):
            print("That file cannot be read. Try again.")


def main() -> None:
    words = ask_for_dictionary()
    print()
    for word, neighbors in morphs(words).items():
        print(f"{word}: {', '.join(neighbors)}".rstrip())


if __name__ == "__main__":
    main()
