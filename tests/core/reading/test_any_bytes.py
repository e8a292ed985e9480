"""Whatever comes in, a sound result or a named refusal comes out."""

import io
import json
import unicodedata
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.core.reading.samples import LIMITS, list_of, of_each_kind, text_of, zipped
from webapp.core.reading import ENCODINGS, Unreadable, read_pasted, words_of_text
from webapp.core.words import normalize

SAMPLES = of_each_kind(["Un café, s'il vous plaît.", "Two teas", "cake"]) | {
    "zip": zipped({"a.txt": "one", "b.zip": zipped({"c.txt": "two"})}),
    "UTF-16": "one\nдва\n".encode("utf-16"),
    "CSV": b'word,count\n"cat",1\ndog,2\n',
    "JSON": b'{"words": [{"word": "cat"}, {"word": "dog"}]}',
    "Markdown": b"# Tea\n\n**Hot** [tea](a.b)\n",
}
PACKAGES = [kind for kind, data in SAMPLES.items() if data.startswith(b"PK")]
PIECES = [
    *("word", "Word", "count", "cat", "İ", "é", "\u0301", "猫", "1", "2.5", "Total", "1. ", "- "),
    *",;\t|:\"'#/[]{}()<>&\\= \n\n\n\0",
    *(
        "<p>",
        "<table>",
        "<td>",
        "</table>",
        "<![",
        "<!--",
        "&#",
        "<?xml ",
        "{\\rtf1",
        "\\u",
        "\\bin",
    ),
    *("WEBVTT\n", "00:01.000 --> 00:02.000\n", "```", "**"),
]
JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.floats() | st.sampled_from(PIECES),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(PIECES[:10]), inner),
    max_leaves=12,
)


def outcome(read, *arguments, **options):
    try:
        return read(*arguments, **options)
    except Unreadable as refused:
        assert str(refused).encode().endswith(b".")
        return None


def check_text(reading):
    if reading:
        assert reading.text.strip()
        assert unicodedata.is_normalized("NFC", reading.text)
        assert not {"Cc", "Cs"} & set(map(unicodedata.category, set(reading.text) - set("\n\t")))
        assert "\ufeff" not in reading.text
        assert reading.encoding in (None, *ENCODINGS)


def check_list(reading):
    if reading:
        assert len(set(reading.words)) == len(reading.words) > 0
        assert all(word.split() == [normalize(word)] for word in reading.words)
        assert all(each.count >= len(each.examples) for each in reading.skipped)


def check(data, **options):
    check_text(outcome(text_of, data, **options))
    check_list(outcome(list_of, data, **options))


def spliced(data, draw):
    start = draw(st.integers(0, len(data)))
    patch = draw(st.binary(max_size=4) | st.sampled_from(PIECES).map(str.encode))
    return data[:start] + patch + data[start + draw(st.sampled_from([len(patch), 0, 9])) :]


@given(st.binary(max_size=300), st.none() | st.sampled_from(list(ENCODINGS)))
def test_any_bytes(data, encoding):
    check(data, encoding=encoding)


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=40), st.sampled_from(["a", "a.csv", "a.md"]))
def test_any_mix_of_syntax(pieces, name):
    check("".join(pieces), name=name)


@given(JSON_VALUES)
def test_any_json(value):
    check(json.dumps(value))


@given(st.text(st.characters(exclude_categories=())))
def test_any_pasted_text(text):
    check_text(outcome(read_pasted, text, LIMITS))
    check_list(outcome(words_of_text, text, LIMITS))


@pytest.mark.parametrize("kind", SAMPLES)
@settings(max_examples=30)
@given(data=st.data())
def test_any_cut_or_damaged_sample(kind, data):
    sample = SAMPLES[kind]
    check(sample[: data.draw(st.integers(0, len(sample)))])
    check(spliced(sample, data.draw))


@pytest.mark.parametrize("kind", PACKAGES)
@settings(max_examples=30)
@given(data=st.data())
def test_any_damage_inside_a_sound_zip(kind, data):
    with zipfile.ZipFile(io.BytesIO(SAMPLES[kind])) as archive:
        members = {path: archive.read(path) for path in archive.namelist()}
    path = data.draw(st.sampled_from(list(members)))
    check(zipped(members | {path: spliced(members[path], data.draw)}))


@pytest.mark.parametrize("kind", [*PACKAGES, "PDF", "Rich Text"])
def test_a_cut_document_is_never_read_as_if_it_were_whole(kind):
    sample = SAMPLES[kind]
    for length in range(8, len(sample) - 1, 7):
        with pytest.raises(Unreadable, match="cut off"):
            text_of(sample[:length])
