import itertools
import re
from collections import Counter

import pytest

from webapp.core import NGramIndex
from webapp.core.dice import Dice
from webapp.core.ngrams.explanations.origins import trace_origins
from webapp.core.ngrams.index import Index
from webapp.core.ngrams.model import Model, Source
from webapp.core.ngrams.openings import choose_opening
from webapp.core.ngrams.quotes import balance_quotes
from webapp.core.ngrams.sentences import ends_after
from webapp.core.ngrams.tokens import separator, split
from webapp.core.ngrams.writer import Request, quick_walk, walk, write
from webapp.library import bundled

SPEECH = NGramIndex.from_text("Men, at some time, are masters of their fates. The fault is ours.")


@pytest.mark.parametrize(
    ("start", "text", "backed_off"),
    [
        ("men", "men, at some time, are masters", False),
        ("ARE masters of", "ARE masters of their fates. The", False),
        ("purple cows of their", "purple cows of their fates. The", True),
        ("fault some", "fault some time, are masters of", True),
    ],
)
def test_a_start_phrase_opens_the_passage(start, text, backed_off):
    passage = SPEECH.generate(4, 6, 1, start=start)
    assert passage.text == text
    assert any("longest ending" in note for note in passage.notes) == backed_off


@pytest.mark.parametrize("n", [1, 2, 3, 5])
@pytest.mark.parametrize("start", ["", "we", "purple cows walk", "we walk to the sea and we"])
@pytest.mark.parametrize("length", [2, 60])
def test_the_quick_walk_is_the_plain_walk(n, start, length):
    model = Model([Source(Index(bundled.read_text("tiny")))], n)
    opening, plain_dice, quick_dice = choose_opening(model, Dice(n), start), Dice(7), Dice(7)
    plain = walk(model, opening, length, plain_dice)
    assert quick_walk(model, opening, length, quick_dice) == plain
    assert quick_dice.roll() == plain_dice.roll()


def test_the_spelling_that_was_typed_wins():
    index = NGramIndex.from_text("Men, go Men, go men stay")
    assert index.generate(2, 2, 1, start="men").text == "men stay"
    assert index.generate(2, 2, 1, start="MEN").text == "MEN, go"


@pytest.mark.parametrize(
    "start", ["hi", "are mastrs", "zzzzzzzz", "?", "🙂", "why is the sky blue"]
)
def test_any_prompt_gets_a_passage_that_keeps_its_words(start):
    passage = SPEECH.generate(3, 10, 1, start=start)
    assert passage.text.startswith(f"{start} ") and len(passage.tokens) == 10
    assert set(passage.tokens[len(start.split()) :]) <= set(SPEECH.vocabulary)
    assert "could see none of your words" in passage.notes[0]
    offer = passage.notes[0].partition("Did you mean: ")[2]
    assert offer == ("are masters?" if start == "are mastrs" else "")


def test_a_prompt_longer_than_the_passage_is_carried_on():
    passage = SPEECH.generate(2, 2, 1, start="are masters of")
    assert passage.text == "are masters of their fates." and "longer than" in passage.notes[0]


PLAY = "Alas, poor Yorick!—I knew him. To be, or not to be,—that is it. Natásha said — yes."


@pytest.mark.parametrize(
    ("start", "text"),
    [
        ("Alas, poor Yorick", "Alas, poor Yorick!—I knew him. To be, or"),
        ("poor yorick!", "poor yorick!—I knew him. To be, or not"),
        ("To be, or not to be", "To be, or not to be,—that is it."),
        ("not to be that is", "not to be that is it. Natásha said"),
        ("that is", "that is it. Natásha said — yes. Alas,"),
        ("natasha said yes", "natasha said yes. Alas, poor Yorick!—I knew him."),
    ],
)
def test_a_start_is_found_inside_tokens_and_without_its_accents(start, text):
    passage = NGramIndex.from_text(PLAY).generate(4, 8, 1, start=start)
    assert (passage.text, passage.notes) == (text, [])


def test_a_loop_is_not_blamed_on_the_text():
    index = NGramIndex.from_text("Go on and on and on and on. Stop.")
    (note,) = index.generate(2, 5, 1, start="on", sentences=True, temperature=0).notes
    assert "loop" in note and "few full stops" not in note


def test_a_long_overrun_is_announced():
    index = NGramIndex.from_text(" ".join(f"w{number}" for number in range(40)) + ".")
    (note,) = index.generate(2, 5, 1, start="w0", sentences=True).notes
    assert "40 words in place of 5" in note


@pytest.mark.parametrize("characters", [False, True])
@pytest.mark.parametrize(
    ("passage", "tidy"),
    [
        ("Go,” he said. “Why not", "Go, he said. “Why not”"),
        ('"Go on. "Why?" she said."', '"Go on. Why?" she said.'),
        ("'I don't know the cats' names", "'I don't know the cats' names"),
        ("so!' said Alice. 'It's late", "so! said Alice. 'It's late'"),
        ("“He said ‘no.’ Then”", "“He said ‘no.’ Then”"),
        ("„Ja“, sagte er.“ »Nein", "„Ja“, sagte er. »Nein«"),
        ("好。」他說：「走", "好。他說：「走」"),
    ],
)
def test_quotation_marks_are_balanced(passage, tidy, characters):
    tokens, gap = split(passage, characters), separator(characters)
    assert gap.join(balance_quotes(tokens, gap, singles=True)) == tidy


def test_tidying_changes_only_quotation_marks_and_leaves_tis_alone():
    novel = NGramIndex.from_text(bundled.read_text("austen"))
    for seed in range(30):
        plain = novel.generate(3, 40, seed, sentences=True).text
        tidy = novel.generate(3, 40, seed, sentences=True, tidy_quotes=True).text
        assert tidy.count('"') % 2 == 0
        assert re.sub("[\"']", "", tidy) == re.sub("[\"']", "", plain)
    verse = NGramIndex.from_text("'Tis so, and 'twas ever so.")
    assert verse.generate(2, 6, 1, start="'Tis so,", tidy_quotes=True).text.count("'") == 2


@pytest.mark.parametrize("characters", [False, True])
@pytest.mark.parametrize(
    "marked",
    [
        "Mr. Knightley met Dr. J. Perry.| He left.| Then",
        "“Stop!” he said.| “Why?”| She ran (fast.)| Then",
        "It cost 3.50 in the U.S. market, e.g. here.| So did I.| Then",
        "— Стой! — сказал А. С. Пушкин.| В г. Москве тихо…| Да",
        "See No. 5, etc. and so on.| She ate a fig.| He said no.| Then",
        "wow!| that was fun.| more",
    ],
)
def test_sentence_ends(marked, characters):
    tokens, gap = split(marked.replace("|", ""), characters), separator(characters)
    ends = [at for at in range(1, len(tokens)) if ends_after(tokens, at, gap)]
    pieces = [gap.join(tokens[a:b]).strip() for a, b in itertools.pairwise([0, *ends, None])]
    assert "| ".join(pieces) == marked


@pytest.mark.parametrize("n", [1, 2, 3, 5])
@pytest.mark.parametrize(
    ("text", "characters", "openers", "closers"),
    [
        ("Then Mr. Fox ran far. “We shall see.” Now he sat down.", False, "T“N", ".”"),
        ("Она пришла домой. Потом она ушла!", False, "ОП", ".!"),
        ("他來了。她說：「好。」我們走吧！", True, "他她我", "。」！"),
    ],
)
def test_whole_sentences(text, characters, openers, closers, n):
    index = NGramIndex.from_text(text, characters=characters)
    for seed in range(20):
        passage = index.generate(n, 7, seed, sentences=True)
        assert len(passage.tokens) >= 7 and "No sentence" not in "".join(passage.notes)
        assert passage.text[0] in openers and passage.text[-1] in closers
        assert not passage.text.endswith("Mr.")


def test_with_no_sentence_end_it_stops_and_says_why():
    index = NGramIndex.from_text("just landed lol\nbest day ever\nneed more coffee")
    passage = index.generate(2, 10, 3, sentences=True)
    assert len(passage.tokens) == 10 and passage.tokens[0] in {"just", "best", "need"}
    assert "No sentence ended" in passage.notes[0]


def test_a_character_is_what_a_reader_sees():
    characters = ["👩‍👩‍👧", "🇫🇷", "x\u0301", "कि"]
    index = NGramIndex.from_text("".join(characters), characters=True)
    assert index.generate(2, 5, 1, start=characters[0]).tokens == [*characters, characters[0]]


def test_a_space_at_the_end_of_a_phrase_is_a_character():
    index = NGramIndex.from_text("they they they the end", characters=True)
    assert index.generate(5, 7, 1, start="the ", temperature=0).text == "the end"


def test_a_start_phrase_finds_decomposed_accents():
    assert (
        NGramIndex.from_text("cafe\u0301 noir").generate(2, 2, 1, start="café").tokens[1] == "noir"
    )


def test_a_text_without_spaces_is_noticed():
    assert NGramIndex.from_text("天地玄黃宇宙洪荒日月盈昃辰宿列張\n" * 3).lacks_spaces
    assert not SPEECH.lacks_spaces


@pytest.mark.parametrize("characters", [False, True])
def test_line_breaks_are_kept_and_change_no_token(characters):
    verse = "one two\nthree four\n\nfive six"
    index = NGramIndex.from_text(verse, characters=characters)
    arguments = {"n": 5, "length": len(split(verse, characters)), "seed": 1, "start": "one"}
    kept = index.generate(**arguments, line_breaks=True)
    assert kept.text == verse
    assert kept.tokens == index.generate(**arguments).tokens


@pytest.mark.parametrize(("weights", "share"), [((1, 1), 0.5), ((1, 3), 0.75)])
def test_a_short_text_gets_its_weight_in_a_mix(weights, share):
    novel, sonnet = NGramIndex.from_text("the war " * 5000), NGramIndex.from_text("the rose")
    model = Model([Source(novel, weights[0]), Source(sonnet, weights[1])], 2)
    counts = Counter(write(model, Request(8000), 1).tokens)
    assert counts["rose"] / counts["the"] == pytest.approx(share, abs=0.03)


@pytest.mark.parametrize(
    ("text", "n"),
    [
        ("It rained all day. We stayed in. Nobody minded much.", 5),
        (" ".join(f"Word{number}" + "." * (number % 9 == 0) for number in range(90)), 7),
        ("omg so good\nomg no way\nso so tired", 2),
        ('[Laughs] Ten seconds.\n(Applause) \'Tis "done".', 3),
        ("word " * 300, 4),
    ],
    ids=["three sentences", "short article", "posts", "brackets", "one word"],
)
def test_awkward_texts_give_passages_under_every_combination_of_controls(text, n):
    for characters, sentences, line_breaks, started, mixed, temperature in itertools.product(
        *[(False, True)] * 5, (0, 1, 3)
    ):
        texts = [text, "Another short text of more than seven words."][: 1 + mixed]
        sources = [Source(NGramIndex.from_text(each, characters=characters)) for each in texts]
        model = Model(sources, n, temperature)
        start = text.split()[0] if started else ""
        passage = write(model, Request(25, start, sentences, line_breaks), 1)
        assert passage.text.startswith(start)
        assert len(passage.tokens) >= 25 if sentences else len(passage.tokens) == 25
        assert sum(map(len, trace_origins(model, passage).runs)) == len(passage.tokens)


DOORS = NGramIndex.from_text(
    "Ann opened the door and went in. “Who are you?” said Bo. Cy met Mr. Fox,—he ran."
)


@pytest.mark.parametrize("n", [2, 3, 5])
@pytest.mark.parametrize(
    "start", ["Ann opened the door.", "Open the door!", "Who are you?", "A zebra.", "I met Fox."]
)
def test_a_start_that_ends_a_sentence_is_followed_by_a_new_one(start, n):
    for seed in range(8):
        passage = DOORS.generate(n, 9, seed, start=start)
        assert re.match(rf"{re.escape(start)} (Ann opened|“Who are|Cy met) ", passage.text)
        assert len(passage.tokens) == 9
        assert ["ends a sentence" in note for note in passage.notes] == [True]


@pytest.mark.parametrize(
    ("start", "text"),
    [
        ("and went in.", "and went in. “Who are"),
        ("and went in!", "and went in! “Who are"),
        ("“Who are you?”", "“Who are you?” said Bo."),
        ("opened the door...", "opened the door... and went"),
        ("Cy met Mr.", "Cy met Mr. Fox,—he ran."),
    ],
)
def test_a_start_that_the_text_can_follow_is_left_to_the_model(start, text):
    passage = DOORS.generate(3, 5, 1, start=start)
    assert (passage.text, passage.notes) == (text, [])


def test_a_new_sentence_keeps_to_the_length():
    passage = DOORS.generate(5, 5, 1, start="Ann opened the door.")
    assert len(passage.tokens) == 5 and len(passage.notes) == 1
