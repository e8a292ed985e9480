"""Takes arguments, prints all the shortest ladders as lists, and gives status 1 for none."""

import sys
from pathlib import Path
from string import ascii_lowercase

words = set(Path(sys.argv[1]).read_text().lower().split())
start, end = sys.argv[2].lower(), sys.argv[3].lower()
ladders, used = [[start]], {start}
while ladders and end not in used:
    longer = []
    for ladder in ladders:
        last = ladder[-1]
        for i in range(len(last)):
            for letter in ascii_lowercase:
                word = last[:i] + letter + last[i + 1 :]
                if word in words and word not in used:
                    longer.append([*ladder, word])
    ladders = longer
    used |= {ladder[-1] for ladder in ladders}
if not ladders:
    sys.exit("Nope.")
print([ladder for ladder in ladders if ladder[-1] == end])
