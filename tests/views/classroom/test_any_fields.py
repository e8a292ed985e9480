"""A class's pages, opened and posted to with any mix of fields, by its teacher and its students."""

import random

import pytest

from tests.views.classroom.classes import Term

pytestmark = pytest.mark.slow

NASTY = ["<i>'&\"", "", "-1", "9" * 30, "\0", "é" * 99]


@pytest.mark.parametrize("seed", range(3))
def test_no_mix_of_fields_breaks_a_page_or_is_taken_for_markup(client_with, seed):
    app, dice = client_with().application, random.Random(seed)
    term = Term(app, NASTY[0], f"Ann\n{NASTY[0]}\nCy\nDee")
    term.post("/lesson/start", lesson="lab", homework=1), term.post("/class", kind="code")
    students = [term.arrival().pick(name) for name in ("Ann", "Cy")]
    numbers = ["1", "2", "3"]
    fields = {
        **dict.fromkeys(
            ["seat", "into", "student", "activity", "round", "step", "choice"], numbers
        ),
        **dict.fromkeys(["homework", "instead", "reopen", "projected", "own", "edit"], ("1",)),
        "class": [term.code],
        "key": [students[0].joined.location.partition("key=")[2]],
        "lesson": ["lab", "graph"],
        "kind": ["code", "written", "race"],
        "do": ["rename", "reset", "merge", "give back", "next", "back"],
        "answer": ["yes", "noted"],
        "track": ["ladder"],
        **dict.fromkeys(["name", "roster", "words", "source", "question", "report"], NASTY[:1]),
    }
    rules = app.url_map.iter_rules()
    paths = sorted(rule.rule for rule in rules if rule.rule.startswith(("/class", "/lesson/")))
    for _ in range(500):
        path, method = dice.choice(paths), dice.choice(["GET", "POST"])
        sent = {
            name: dice.choice(NASTY if dice.random() < 0.1 else values)
            for name, values in fields.items()
            if dice.random() < (0.9 if name == "class" else 0.5)
        }
        if path == "/classes/delete" and method == "POST":
            sent["seat"] = "4"
        client = dice.choice([term.client, term.client, *(each.client for each in students)])
        data = {"query_string" if method == "GET" else "data": sent}
        page = client.open(path, method=method, follow_redirects=True, **data)
        assert page.status_code < 500, (path, method, sent)
        assert page.mimetype != "text/html" or "<i>'" not in page.text, (path, method, sent)
