import html
import re

import pytest

from tests.views.classroom.classes import hidden_fields
from tests.views.pages import words_on
from tests.web.test_roles import stored_in
from webapp.library.lessons import bundled_lessons


def step_of(client, lesson, number):
    return client.get(f"/lesson/preview?lesson={lesson}&step={number}", follow_redirects=True)


def answer(client, page, **values):
    form = re.search(r'<form method="post" action="/lesson/preview".*?</form>', page.text, re.S)[0]
    return client.post("/lesson/preview", data=hidden_fields(form) | values)


@pytest.mark.slow
@pytest.mark.parametrize("name", bundled_lessons())
def test_every_step_is_shown_with_its_task_and_a_way_on(client, name):
    steps = bundled_lessons()[name].lesson.steps
    for number, step in enumerate(steps, 1):
        page = step_of(client, name, number)
        assert page.status_code == 200 and f"Step {number} of {len(steps)}" in page.text
        assert step.says in html.unescape(page.text) and "End the preview" in page.text
        assert not step.note or step.note not in html.unescape(page.text)


def test_a_preview_is_played_as_a_student_would_and_stores_nothing(app):
    client, before = app.test_client(), stored_in(app)
    page = step_of(client, "shortest", 2)
    for word in ("cord", "zzzz", "card", "ward", "warm"):
        page = answer(client, page, word=word)
    assert "You finished in 4 steps" in words_on(page)
    page = step_of(client, "shortest", 5)
    assert "The answer is" not in page.text
    assert "Not this time. The answer is B" in words_on(answer(client, page, choice=1))
    assert stored_in(app) == before


def test_a_student_who_is_given_a_previewed_page_sees_no_preview(laptop):
    page = laptop.test_client().get("/ladder?preview=shortest.10")
    assert page.status_code == 200 and "End the preview" not in page.text
