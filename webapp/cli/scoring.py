"""`wordwalk score`: how well each text predicts a passage."""

import json
import math
import sys

import click

from webapp.cli.console import note
from webapp.cli.reading import load_index, load_text
from webapp.core.ngrams.model import read_n
from webapp.core.ngrams.scoring import DEFAULT_N, SMOOTHINGS, is_tie, rank


@click.command()
@click.argument("texts", metavar="TEXT...", nargs=-1, required=True)
@click.option("--passage", metavar="FILE", required=True, help="The passage, or - to type it.")
@click.option("-n", "n", metavar="N", default=str(DEFAULT_N), help="The N of the N-grams (2).")
@click.option("--smoothing", type=click.Choice(SMOOTHINGS), default="kneser-ney", show_default=True)
@click.option("--characters", is_flag=True, help="Work in characters in place of words.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def score(
    texts: tuple[str, ...], passage: str, n: str, smoothing: str, characters: bool, as_json: bool
) -> None:
    """Rank texts by a passage's perplexity under each. The lowest, and best, comes first."""
    size = read_n(n)
    scored = sys.stdin.read() if passage == "-" else load_text(passage)
    indexes = {name: load_index(name, characters) for name in texts}
    scores = rank(indexes, scored, size, smoothing)
    ranking = [(name, each.perplexity) for name, each in scores]
    if as_json:
        rows = [{"text": name, "perplexity": None if math.isinf(p) else p} for name, p in ranking]
        click.echo(json.dumps(rows, ensure_ascii=False))
        return
    for name, perplexity in ranking:
        figure = "infinite" if math.isinf(perplexity) else f"{perplexity:,.1f}"
        click.echo(f"{figure:>12}  {name}")
    if is_tie(scores):
        note("The first two tie, so their order means nothing.")
