"""The clicks of a real lesson, each with a fresh pair or seed."""

from functools import cache
from urllib.parse import quote

from webapp.core.ladders.game.puzzles import make_puzzles
from webapp.library import bundled

WORDS = {
    length: [w for w, size in bundled.commonness().items() if len(w) == length and size <= 35]
    for length in (3, 4, 5)
}


@cache
def games():
    english = bundled.build_dictionary("english")
    puzzles = (make_puzzles(english, 4, "medium", seed, 30) for seed in range(30))
    return [puzzle.ladder(0) for each in puzzles for puzzle in each]


def pair(dice):
    return "from={}&to={}".format(*dice.sample(WORDS[dice.choice([3, 4, 5])], 2))


def game_move(dice):
    start, *moves, end = dice.choice(games())
    *made, word = moves[: dice.randint(1, len(moves))]
    return f"/ladder/play?from={start}&to={end}&moves={'+'.join(made)}&word={word}"


def text(dice):
    return f"text={dice.choice(bundled.AUTHORS)}"


def model(dice):
    return f"{text(dice)}&n={dice.randint(2, 5)}"


def seed(dice):
    return f"seed={dice.randrange(10**6)}"


# Each click's share in percent, and its address. One with no seed costs a redirect too.
MIX = {
    "ladder": (22, lambda dice: f"/ladder?{pair(dice)}"),
    "game move": (18, game_move),
    "passage": (14, lambda dice: f"/writer?{model(dice)}&words=100"),
    "be the model": (12, lambda dice: f"/writer/steps?{model(dice)}&{seed(dice)}&picks=0.0&roll=1"),
    "marks": (10, lambda dice: f"/writer?{model(dice)}&words=100&{seed(dice)}&marks=1&at=20"),
    "search": (10, lambda dice: f"/ladder/search?{pair(dice)}&step={dice.randint(0, 30)}"),
    "new puzzle": (4, lambda dice: f"/ladder/play?length=4&difficulty=medium&{seed(dice)}"),
    "map": (4, lambda dice: f"/writer/map?{model(dice)}&page={dice.randint(1, 9)}"),
    "compare": (4, lambda dice: f"/writer/compare?{text(dice)}&{seed(dice)}"),
    "worksheet": (2, lambda dice: f"/ladder/worksheet?count=8&length=4&{seed(dice)}"),
}


def excerpt(dice, words):
    novel = bundled.read_text(dice.choice(bundled.AUTHORS)).split()
    first = dice.randrange(len(novel) - words)
    return quote(" ".join(novel[first : first + words]), safe="")


NEW_PAGES = {
    "chat": lambda dice: f"/writer/chat?ask=who+wrote+hamlet&{seed(dice)}",
    "surprise": lambda dice: f"/writer/surprise?{model(dice)}&passage={excerpt(dice, 20)}",
    "guess the author": lambda dice: f"/writer/author?passage={excerpt(dice, 200)}",
    "meaning": lambda dice: f"/meaning?word={dice.choice(WORDS[5])}",
    "clue sheet, 8 puzzles": lambda dice: f"/ladder/worksheet?clues=1&{seed(dice)}",
    "clue sheet, 20 words": lambda dice: (
        f"/ladder/worksheet?add_remove=1&words={','.join(dice.sample(WORDS[4], 20))}"
    ),
    "check": lambda _: "/check",
    "class, setting a race": lambda dice: f"/class?{pair(dice)}",
}


def any_click(dice):
    shares, addresses = zip(*MIX.values(), strict=True)
    return dice.choices(addresses, shares)[0](dice)
