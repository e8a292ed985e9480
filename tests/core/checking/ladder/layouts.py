"""The many ways in which a program may print its ladders and its prompts."""


def spaced(ladder):
    return " ".join(ladder)


def column(ladder):
    return "\n".join(ladder)


LAYOUTS = {
    "spaces": spaced,
    "backwards": lambda ladder: spaced(ladder[::-1]) + " ",
    "capitals": lambda ladder: spaced(ladder).upper(),
    "commas": ", ".join,
    "arrows": " -> ".join,
    "tight arrows": "->".join,
    "fat arrows": " => ".join,
    "real arrows": " → ".join,
    "hyphens": "-".join,
    "semicolons": ";".join,
    "python": str,
    "java": lambda ladder: f"[{', '.join(ladder)}]",
    "braces": lambda ladder: "{" + ", ".join(f'"{word}"' for word in ladder) + "}",
    "labelled": lambda ladder: f"Found ladder: {spaced(ladder)} ({len(ladder) - 1} steps)",
    "in a sentence": lambda ladder: f"The path is {spaced(ladder)} and that is all.",
    "numbered": lambda ladder: f"1. {spaced(ladder)}",
    "headed": lambda ladder: f"{ladder[0]} => {ladder[-1]}: {', '.join(ladder)}",
    "headed in words": lambda ladder: f"Ladder from '{ladder[0]}' to '{ladder[-1]}':\n{ladder}",
    "coloured": lambda ladder: f"\x1b[1;32m{spaced(ladder)}\x1b[0m",
    "column": column,
    "column backwards": lambda ladder: column(ladder[::-1]),
    "column of steps": lambda ladder: column(f"Step {i}: {w}" for i, w in enumerate(ladder)),
    "column with arrows": "\n  ↓\n".join,
}
PROMPTS = {
    "none": "",
    "not echoed": "Word #1 (or Enter to quit): Word #2 (or Enter to quit): ",
    "echoed": "\nWord #1 (or Enter to quit): {0}\nWord #2 (or Enter to quit): {1}\n",
    "echoed below": "Enter the first word:\n{0}\nEnter the last word:\n{1}\n",
    "angle brackets": "word> {0}\n> {1}\n",
    "angle brackets, not echoed": "dict> > > ",
    "on one line": "Two words, please: {0} {1}\n",
    "asked again": "Start? zzzq\nUnknown word. Try again.\nStart? {0}\nGoal? {1}\nSearching...\n",
}
GREETING = "Good luck! I get from one word to the next, if it is in my list.\nFile name? words\n"


def log_of(answers, layout, prompt):
    parts = (
        prompt.format(*pair) + ("\n".join(map(layout, ladders)) or "No ladder.") + "\n"
        for pair, ladders in answers.items()
    )
    return GREETING + "\n".join(parts) + "Done\nHave a nice day.\n"
