"""`wordwalk write` and its dialogue."""

import json

import click

from webapp.cli.console import ask_until_good, dialogue, note
from webapp.cli.options import reading_options
from webapp.cli.reading import load_index
from webapp.core.dice import fresh_seed, read_seed
from webapp.core.errors import InputError, counted
from webapp.core.ngrams import writer
from webapp.core.ngrams.model import Model, Source, read_n, read_temperature, read_weight
from webapp.core.reading import Choices
from webapp.settings import Settings


@click.command()
@click.argument("files", metavar="[FILE]...", nargs=-1)
@click.option("-n", "n", metavar="N", default="3", help="The last N-1 words choose the next (3).")
@click.option("--words", metavar="K", default="100", help="The passage's length (100).")
@click.option("--seed", metavar="S", help="The same seed gives the same passage.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("--start", metavar="TEXT", default="", help="Open with this phrase.")
@click.option("--containing", metavar="WORD", default="", help="Include this word or phrase.")
@click.option("--sentences", is_flag=True, help="Begin and end with whole sentences.")
@click.option("--tidy-quotes", is_flag=True, help="Balance the quotation marks.")
@click.option("--characters", is_flag=True, help="Work in characters in place of words.")
@click.option(
    "--temperature", metavar="T", default="1", help="0 is the likeliest; above 1, wilder."
)
@click.option("--line-breaks", is_flag=True, help="Keep the source's line breaks.")
@click.option("--weights", metavar="W,W", help="Each file's share of a mix (equal).")
@reading_options
def write(
    files: tuple[str, ...],
    n: str,
    words: str,
    seed: str | None,
    as_json: bool,
    start: str,
    containing: str,
    sentences: bool,
    tidy_quotes: bool,
    characters: bool,
    temperature: str,
    line_breaks: bool,
    weights: str | None,
    choices: Choices,
) -> None:
    """Write a passage in the voice of a text, or of a mix. With no arguments, ask for them."""
    most_words = Settings.from_environment().passage_words
    if not files:
        context = click.get_current_context()
        if any(
            context.get_parameter_source(name) is not click.core.ParameterSource.DEFAULT
            for name in context.params.keys() - {"files"}
        ):
            raise InputError("Name a file, as in: wordwalk write hamlet -n 3 --words 40")
        _writer_dialogue(most_words)
        return
    shares = [read_weight(w) for w in weights.split(",")] if weights else [1.0] * len(files)
    if len(shares) != len(files):
        raise InputError(f"Give {counted(len(files), 'weight')}: one for each file.")
    checked = read_n(n), read_temperature(temperature)  # before any file is read
    sources = [
        Source(load_index(file, characters, choices), share, file)
        for file, share in zip(files, shares, strict=True)
    ]
    model = Model(sources, *checked)
    length = writer.read_length(words, model, most_words)
    request = writer.Request(length, start, sentences, line_breaks, tidy_quotes, containing)
    passage = writer.write(model, request, read_seed(seed) if seed else fresh_seed())
    for message in passage.notes:
        note(message)
    if any(source.index.lacks_spaces for source in sources):
        note("This text has few spaces. Try --characters.")
    if as_json:
        answer = {"seed": passage.seed, "text": passage.text, "tokens": passage.tokens}
        if passage.marked:
            answer["marked"] = list(passage.marked)
        click.echo(json.dumps(answer, ensure_ascii=False))
    else:
        before, phrase, after = passage.around_mark
        click.echo(before + (phrase and click.style(phrase, bold=True, underline=True)) + after)
        if not seed:
            note(f"Seed: {passage.seed}")


def _writer_dialogue(most_words: int) -> None:
    with dialogue(
        "Wordwalk's random writer: name a text and an N, and get passages in its voice.\n"
        "The last N-1 words choose the next. For a bundled text, type hamlet or alice."
    ):
        source = ask_until_good("Input file name?", _read_source)
        model = ask_until_good("Value of N?", lambda typed: Model([source], read_n(typed, 2)))

        def passage_of(typed: str) -> writer.Passage | None:
            if typed == "0":
                return None
            length = writer.read_length(typed, model, most_words)
            return writer.write(model, writer.Request(length), fresh_seed())

        while True:
            click.echo()
            passage = ask_until_good("# of random words to generate (0 to quit)?", passage_of)
            if passage is None:
                break
            click.echo(passage.framed)


def _read_source(name: str) -> Source:
    index = load_index(name)
    if len(index) < 2:
        raise InputError("That text has only one word, and needs two or more. Try another.")
    return Source(index)
