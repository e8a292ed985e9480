"""The ordinary files for which one call to a library is not enough.

Each test shows the library's own answer first. If that improves, delete the code that corrects it.
"""

import io
from pathlib import Path

import chardet
import pytest
from python_calamine import load_workbook

from tests.core.reading.samples import OLD_OFFICE, list_of, refusal_of
from webapp.core.reading.languages import guess_language
from webapp.library import bundled

POKEMON = """
    bulbasaur ivysaur venusaur charmander charmeleon charizard squirtle wartortle blastoise caterpie
    metapod butterfree weedle kakuna beedrill pidgey pidgeotto pidgeot rattata raticate spearow
    fearow ekans arbok pikachu raichu sandshrew sandslash nidoran nidorina nidoqueen clefairy
    clefable vulpix ninetales jigglypuff wigglytuff zubat golbat oddish
"""


@pytest.mark.parametrize(
    ("words", "chardets", "ours"),
    [
        ("gato perro casa mesa", "it", "es"),
        ("hond kat muis huis boom", "et", "und"),
        (" ".join(POKEMON.split()), "en", "und"),
        ("kız kış kuş diş", "tr", "tr"),
    ],
    ids=["short Spanish", "short Dutch", "names", "short Turkish"],
)
def test_a_lists_language(words, chardets, ours):
    assert chardet.detect(words.encode())["language"] == chardets
    assert guess_language(words, bundled.lexicons()) == ours


@pytest.mark.parametrize(
    ("data", "chardets", "cause"),
    [
        (b'<svg xmlns="http://www.w3.org/2000/svg"><g/></svg>', "text/plain", "picture"),
        (b'{"doc_id": "1a", "email": "jo@example.org"}', "text/plain", "shortcut"),
        (OLD_OFFICE + "WordDocument\0".encode("utf-16-le"), "application/octet-stream", "old Word"),
    ],
    ids=["svg", "gdoc", "doc"],
)
def test_a_file_that_is_no_text(data, chardets, cause):
    assert chardet.detect(data)["mime_type"] == chardets
    assert cause in str(refusal_of(data))


def test_a_workbook_with_a_hidden_row():
    data = (Path(__file__).parent / "cases/hidden.xlsx").read_bytes()
    rows = load_workbook(io.BytesIO(data)).get_sheet_by_index(0).to_python()
    assert "secret" in [row[0] for row in rows]
    assert "secret" not in list_of(data).words
