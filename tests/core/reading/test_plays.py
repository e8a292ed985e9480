from pathlib import Path

import pytest

from tests.commands import wordwalk
from tests.poems import SEA
from webapp.core.reading import ReadingLimits, SourceFile, plays, read_text
from webapp.core.reading.corrections.finding import AsRead
from webapp.core.reading.corrections.texts import CorrectedText, OnlySpeeches
from webapp.core.reading.plays import parts_of
from webapp.library import bundled

PLAY = Path(__file__).parent / "cases/play.txt"
SPEECHES = [
    ("Ann", "Where is the jug?\nIt was here."),
    ("Old Tom", "Sold."),
    ("Ann", "No."),
    ("Old Tom", "Yes. I sold it."),
    ("Ann", "No."),
]
STYLES = {
    "above": "{upper}.\n{said}\n\n",
    "above, bare": "{upper}\n{said}\n",
    "above, capitalised": "{name}.\n{said}\n\n",
    "beside": "{upper}. {said}\n\n",
    "beside, bare": "{upper} {said}\n",
    "beside, capitalised": "{name}.  {said}\n\n",
    "indented": "  {name}. {said}\n",
    "a colon": "{name}: {said}\n",
    "a French colon": "{name}\xa0: {said}\n",
    "an aside": "{upper} (crossly): {said}\n(A door slams.)\n",
    "a table": "{name}\t{said}\n",
    "Word's paragraphs": "{name}.\n\n{said}\n\n",
    "directions": "{upper}.\n[_Aside._] {said}\n\n Enter Jo, with\n a tray.\n\nSCENE II.\n\n",
}


def spoken(text, *speakers):
    return CorrectedText(AsRead(text), [OnlySpeeches(list(speakers))]).kept().split()


@pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)
def test_each_way_of_writing_a_script_gives_the_same_parts(style):
    text = "".join(style.format(name=n, upper=n.upper(), said=said) for n, said in SPEECHES)
    assert [(part.speaker, part.words) for part in parts_of(text)] == [("Ann", 9), ("Old Tom", 5)]
    assert spoken(text, "Old Tom") == ["Sold.", "Yes.", "I", "sold", "it."]


def test_a_speech_goes_on_after_a_direction_and_the_cast_list_says_nothing():
    text = (
        "CHORUS.\n\nDramatis Personae\nCHORUS.\nThree bakers.\n\nACT I\n\n"
        "ANN.\nHush (he sleeps).\n\n Tom appears above.\n\nBut who is that?\n\n"
        "TOM.\nI.\n\nANN and TOM.\nOh! [Exeunt.\n\nANN.\nGone.\n\nTHE END\n"
    )
    assert " ".join(spoken(text)) == "Hush (he sleeps). But who is that? I. Oh! Gone."


def test_a_preface_a_table_of_actors_and_an_afterword_are_nobodys_speech():
    text = (
        "PREFACE TO THE PLAY.\n\nI wrote it.\n\nActors, 95\nTOM   Mr. Day\nMRS. ASH   Miss Lee\n\n"
        "TOM.  Hello.  [He bows, and\nMRS. ASH nods.]  Well?\n\nMRS. ASH.  No.\n\n"
        "MRS. ASH, who is tall, [stands].\n\nACT II\n\nMRS. ASH.  Go.\n\nTOM.  Yes.\n\n"
        "  * * *\n\nThey married."
    )
    assert {part.speaker for part in parts_of(text)} == {"Tom", "Mrs. Ash"}
    assert spoken(text, "Tom") == ["Hello.", "Well?", "Yes."]


@pytest.mark.parametrize("name", ["alice", "blake", "sonnets", "inaugural", "hamlet"])
def test_a_text_without_labels_is_no_play(name):
    assert parts_of(bundled.read_text(name)) == []


def test_numbered_poems_are_no_play():
    assert parts_of("".join(f"{number}.\n\n{SEA}\n" for number in ["I", "II", "I", "II"])) == []


@pytest.mark.slow
def test_the_command_keeps_one_part_or_all():
    marta = wordwalk("read", PLAY, "--speaker", "MARTA").stdout
    assert list(filter(None, marta.splitlines())) == [
        "I left the key beneath the yellow jug,",
        "And now the jug is gone.",
        "Then I shall sleep among the loaves tonight.",
    ]
    everyone = wordwalk("read", PLAY, "--speeches").stdout
    assert everyone.replace("I sold it, madam, to a passing tinker.\n\n", "") == marta
    refused = wordwalk("read", PLAY, "--speaker", "Bob")
    assert refused.returncode == 2 and "Marta (22 words), Owen (8 words)" in refused.stderr
    assert "found no speakers" in wordwalk("read", "alice", "--speeches").stderr


@pytest.mark.parametrize(("name", "prince"), [("hamlet", "Hamlet"), ("cs106b-hamlet", "Ham")])
def test_two_editions_of_hamlet(reference, name, prince):
    file = SourceFile("play.txt", (reference / f"texts/{name}.txt").read_bytes())
    text = read_text([file], ReadingLimits()).text
    assert parts_of(text)[0].speaker == prince
    said = " ".join(spoken(text, prince))
    assert "To be, or not to be" in said and "Neither a borrower" not in said


def test_a_text_with_more_labels_than_any_play_is_not_searched_to_its_end(monkeypatch):
    monkeypatch.setattr(plays, "MOST_LABELS", 6)
    assert len(parts_of("AL: Hi.\nJO: Bye.\n" * 3)) == 2
    assert parts_of("AL: Hi.\nJO: Bye.\n" * 4) == []
