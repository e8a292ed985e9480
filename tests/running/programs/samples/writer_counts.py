"""Takes arguments, keeps counts in place of lists, and puts its passage in quotation marks."""

import random
import sys
from collections import Counter, defaultdict
from pathlib import Path

words, n, length = Path(sys.argv[1]).read_text().split(), int(sys.argv[2]), int(sys.argv[3])
if n < 2 or length < n:
    sys.exit("N must be 2 or more, and the length N or more.")
ring = words + words[: n - 1]
counts = defaultdict(Counter)
for i in range(len(words)):
    counts[tuple(ring[i : i + n - 1])][ring[i + n - 1]] += 1
passage = words[: n - 1]
while len(passage) < length:
    after = counts[tuple(passage[1 - n :])]
    passage += random.choices(list(after), list(after.values()))
print(f'Here is what I have to say: "{" ".join(passage)}"')
