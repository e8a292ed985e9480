"""Asks for both words before it looks at either, and prints a word a line, in capitals."""

from pathlib import Path
from string import ascii_uppercase

print("LADDERS! I get from one word to the next, e.g. cat -> cot -> dot.")
words = set(Path(input("Path: ")).read_text().upper().split())
while all(pair := [input("From: ").upper(), input("To: ").upper()]):
    before = {pair[0]: None}
    queue = [pair[0]]
    for word in queue:
        for i in range(len(word)):
            for other in (word[:i] + letter + word[i + 1 :] for letter in ascii_uppercase):
                if other in words and other not in before:
                    before[other] = word
                    queue.append(other)
    word = pair[1]
    if word not in before:
        print("Keine Leiter")
    while word in before:
        print(word)
        word = before[word]
input("Press Enter to leave")
input("Really?")
