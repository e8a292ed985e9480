import pytest

from webapp.core.errors import InputError
from webapp.core.reading.corrections.finding import AsRead
from webapp.core.reading.corrections.lists import Change, ListCorrection, corrected_list
from webapp.core.reading.corrections.texts import CorrectedText, strike_lines, strike_words


@pytest.mark.parametrize(
    ("text", "typed", "left"),
    [
        ("Thanks, Amara, for AMARA’S cake.", "amara", "Thanks, for cake."),
        ("“Amara, come!” said Amara.", "Amara", "“come!” said."),
        ("Ann planned Anna's party.", "Ann", "planned Anna's party."),
        ("Don, I don't.", "Don", "I don't."),
        ("By Amara Okafor\nRain falls.", "Amara\nOkafor\nby\nnobody", "Rain falls."),
        ("Rain. My dad’s in\nprison now. Sun.", "My dad's in prison now.", "Rain.\nSun."),
        ("Zoë and İpek ran", "ZOE\u0308\nipek", "and ran"),
        ("我和小明去了学校", "小明", "我和去了学校"),
        ("Zoë and JOSÉ ran", "Zoe\njose", "and ran"),
        ("ask amara2009@school.org or Amara-Jane", "Amara", "ask 2009@school.org or Jane"),
        ("мой мои", "мой", "мои"),
        ("a.*b and (a b", "a.*b", "and ("),
    ],
)
def test_every_use_of_a_word_goes_and_leaves_no_stray_marks(text, typed, left):
    as_read = AsRead(text)
    assert CorrectedText(as_read, [strike_words(as_read, typed, False)]).kept() == left


def test_a_name_that_is_also_a_word_can_go_alone():
    as_read = AsRead("I will ask Will.")
    assert CorrectedText(as_read, [strike_words(as_read, "Will", True)]).kept() == "I will ask."


@pytest.mark.slow
def test_a_repetitive_text_is_searched_whole_and_too_many_uses_are_refused():
    as_read = AsRead("la " * 200_001 + "di")
    assert list(as_read.uses("la " * 500 + "di")) == [(3 * 199_501, len(as_read.text))]
    with pytest.raises(InputError, match="over 200,000 times"):
        CorrectedText(as_read, [strike_words(as_read, "la", False)])


def test_struck_lines_leave_no_gap_and_stanzas_stay():
    correction = strike_lines([5, 1, 4, 7])
    assert str(correction) == "Struck out lines 1, 4 to 5, 7"
    text = CorrectedText(AsRead("a\nb\n\nc\nd\n\ne\nf\ng\n"), [correction])
    assert text.kept() == "b\n\nf\ng" and text.pieces(4) == [("c", True)]


@pytest.mark.parametrize(
    ("changes", "entries", "meanings"),
    [
        ([("cat", "")], ["dog"], {}),
        ([("", "ant", "small")], ["cat", "dog", "ant"], {"cat": "pet", "ant": "small"}),
        ([("cat", "cat", "")], ["cat", "dog"], {}),
        ([("dog", "cat", "")], ["cat"], {"cat": "pet"}),
        ([("", "cat", "")], ["cat", "dog"], {"cat": "pet"}),
        ([("cat", "dog", "it barks"), ("dog", "cat", "")], ["dog", "cat"], {"dog": "it barks"}),
        ([("cat", "dog", ""), ("dog", "owl", "")], ["dog", "owl"], {}),
        ([("gone", "new", "")], ["cat", "dog"], {"cat": "pet"}),
    ],
)
def test_a_lists_changes(changes, entries, meanings):
    correction = ListCorrection([Change(*each) for each in changes])
    assert corrected_list(["cat", "dog"], {"cat": "pet"}, [correction]) == (entries, meanings)
