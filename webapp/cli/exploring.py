"""`wordwalk explore`."""

import json
from collections.abc import Iterator

import click

from webapp.cli.options import dictionary_option
from webapp.cli.reading import load_dictionary
from webapp.core.errors import InputError, counted
from webapp.core.ladders import distances
from webapp.core.ladders.rules import check_word
from webapp.core.ladders.survey import Survey, check_length, survey
from webapp.core.numbers import whole_number
from webapp.core.words import letter_count

# A list such as "every string of three letters" has over a hundred million hardest pairs.
MOST_LISTED = 1_000_000


@click.command()
@click.option("--length", metavar="L", help="Explore the words of L letters.")
@click.option("--word", metavar="W", help="Also give the words farthest from this one.")
@dictionary_option
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def explore(length: str | None, word: str | None, dictionary: str | None, as_json: bool) -> None:
    """Find the islands, the lonely words and the hardest pairs of a dictionary."""
    if length is None and word is None:
        raise InputError("Give a length or a word, as in: wordwalk explore --length 5")
    graph = load_dictionary(dictionary)
    start = "" if word is None else check_word(graph, word)
    letters = letter_count(start) if length is None else length
    shape = survey(graph, check_length(graph, whole_number(letters, "The length", 1, 10**6)))
    hardest = distances.hardest_pairs(graph, shape.length, MOST_LISTED)
    usual = distances.usual_distance(graph, shape.length)
    farthest = distances.farthest_from(graph, start) if start else None
    if as_json:
        answer = {
            "length": shape.length,
            "words": shape.words,
            "links": shape.links,
            "groups": shape.islands,
            "largest_group": shape.largest_island,
            "isolated": shape.lonely,
            "best_connected": dict(shape.best_connected),
            "diameter": hardest.steps,
            "hardest": hardest.pairs,
            "hardest_count": hardest.count,
            "usual": usual and {"mean": usual.mean, **vars(usual)},
            "farthest": farthest and vars(farthest),
        }
        click.echo(json.dumps(answer, ensure_ascii=False))
        return
    if farthest and farthest.words:
        steps = counted(farthest.steps, "step")
        click.echo(f"Farthest from {start}, at {steps}: {', '.join(farthest.words)}")
    elif farthest:
        click.echo(f"No ladder leaves {start}.")
    click.echo("\n".join(_report(shape, hardest, usual)))


def _report(
    shape: Survey, hardest: distances.Hardest, usual: distances.Usual | None
) -> Iterator[str]:
    yield (
        f"{counted(shape.words, 'word')} of {counted(shape.length, 'letter')}, "
        f"{counted(shape.links, 'link')}, {counted(shape.islands, 'island')}, "
        f"the largest of {counted(shape.largest_island, 'word')}"
    )
    if usual:
        yield "Best connected: " + ", ".join(f"{word} ({n})" for word, n in shape.best_connected)
        basis = f"from a sample of {usual.sample} words, seed {usual.seed}"
        yield (
            f"Joined pairs are usually {counted(usual.median, 'step')} apart, "
            f"{usual.mean:.1f} on average ({basis if usual.sample else 'exact'})"
        )
        yield f"{counted(hardest.count, 'hardest pair')}, {counted(hardest.steps, 'step')} apart:"
        yield from (f"  {start} {end}" for start, end in hardest.pairs)
        if unlisted := hardest.count - len(hardest.pairs):
            yield f"  and {unlisted:,} more"
    yield f"{counted(len(shape.lonely), 'word')} with no neighbour: {' '.join(shape.lonely)}"
