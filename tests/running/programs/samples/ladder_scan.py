"""Scans a list for neighbours, traces its search, and answers one pair in Spanish."""

from pathlib import Path

words = Path(input("Diccionario: ")).read_text().lower().split()
start, end = input("Primera: ").lower(), input("Segunda: ").lower()
queue = [[start]]
for ladder in queue:
    print("Probando", ladder[-1], "hacia", end, "con", ladder)
    if ladder[-1] == end:
        print("Escalera:", " > ".join(ladder), f"(longitud {len(ladder)})")
        break
    for word in list(words):
        if len(word) == len(end) and sum(map(str.__ne__, word, ladder[-1])) == 1:
            queue.append([*ladder, word])
            words.remove(word)
else:
    print(f"No hay escalera de {start} a {end}.")
