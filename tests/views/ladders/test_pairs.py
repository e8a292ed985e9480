import csv
import io

import pytest

from tests.views.pages import link_on, words_on

PAIRS = "From,To\nCold,warm\ngood,evil\ncat,zzz\nlonely,\ncat,goat\n=cat,dog\nlove,hate"


def ask(client, **fields):
    return client.post("/ladder/pairs", data=fields, follow_redirects=True)


def test_find_leads_to_an_example(client):
    page = client.get(link_on(client.get("/ladder?everyday=1"), "Many pairs"))
    assert "with a ladder" in words_on(page) and "Rules: everyday words only" in words_on(page)


def test_a_bad_pair_has_its_reason_and_the_rest_are_answered(client):
    page = ask(client, pairs=PAIRS)
    assert page.status_code == 200 and "7 pairs: 3 with a ladder, 3 not answered" in words_on(page)
    assert link_on(page, "cold → cord") == "/ladder?from=cold&to=warm"
    rows = list(csv.DictReader(io.StringIO(client.get(link_on(page, "as CSV")).text[1:])))
    assert [row["steps"] for row in rows] == ["4", "", "", "", "", "3", "3"]
    assert (rows[1]["count"], rows[1]["problem"]) == ("0", "")
    for row, reason in zip(rows[2:], ["“zzz” is not", "has 1 word", "same length"], strict=False):
        assert reason in row["problem"] and row["problem"] in words_on(page)


@pytest.mark.parametrize("line", ["cat 123", "4. cat,123", "cat -> 123"])
def test_a_number_in_place_of_a_word_is_named(client, line):
    assert "“123” is not one: it has no letters" in words_on(ask(client, pairs=line, any_ends=1))


def test_a_file_fills_the_box_and_a_student_may_send_one(laptop):
    page = ask(laptop.test_client(), file=(io.BytesIO(PAIRS.encode()), "pairs.csv"), pairs="a b")
    assert "7 pairs" in words_on(page) and "cold+warm" in page.request.url.lower()


def test_too_many_for_an_address_are_answered_and_downloaded_by_post(client):
    page = ask(client, pairs="cold warm\n" * 1000)
    assert "1,000 pairs: 1,000 with a ladder" in words_on(page) and "Share<" not in page.text
    rows = client.post("/ladder/pairs.csv", data={"pairs": "cold warm\n" * 1000}).text
    assert len(rows.splitlines()) == 1001


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"pairs": ""}, "There are no pairs"),
        ({"pairs": "cat dog\n" * 1001}, "a page takes 1,000"),
        ({"pairs": "x" * 200_001}, "too long"),
        ({"file": (io.BytesIO(b"PK\x03\x04broken"), "pairs.xlsx")}, "pairs.xlsx"),
    ],
)
def test_what_cannot_be_read_is_refused(client, fields, reason):
    page = ask(client, **fields)
    assert page.status_code == 400 and reason in words_on(page)


def test_a_vast_search_starves_no_other(client_with):
    shown = words_on(ask(client_with(search_effort=500), pairs="white black\ncat cot"))
    assert "too large to share a page" in shown and "cat → cot" in shown
