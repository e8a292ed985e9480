"""A class shares one rendering of an explore step's page, and no pupil can tell."""

import re

import pytest
from flask import template_rendered

from tests.views.classroom.lessons.lessons import Giver, Maker
from tests.views.pages import upload, words_on
from webapp.core.rounds.lessons.pages import PAGES

TEXT = "the owl saw a mouse and a mouse saw the cat and the cat ran " * 9


def exploring(app, address, maker=None):
    """A teacher, and three pupils who have been sent to this page but have not yet loaded it."""
    maker = maker or Maker(app)
    maker.add("explore", title="Look", address=address)
    teacher = Giver(app, maker.id, maker.client)
    pupils = teacher.pupils(3)
    teacher.press()
    return teacher, pupils


def opened_by(pupil):
    page = pupil.client.get("/class/play", follow_redirects=True)
    assert page.status_code == 200 and "Step 1 of 1" in page.text
    return page


def test_the_page_is_rendered_once_for_a_class(app):
    _, pupils = exploring(app, "/ladder?from=cold&to=warm")
    rendered = []
    with template_rendered.connected_to(lambda _, template, **__: rendered.append(template), app):
        pages = [opened_by(pupil) for pupil in pupils]
    assert len(rendered) == 1
    assert all("cord" in words_on(page) for page in pages)


@pytest.mark.parametrize("path", sorted(set(PAGES) - {"/sheet", "/code"}))
def test_every_page_is_what_a_pupil_would_have_got_alone(app, path):
    _, (first, second, alone) = exploring(app, f"{path}?seed=7&word=cat")
    alone.client.set_cookie("unlike", "the others")
    opened_by(first)
    shared, own = opened_by(second), opened_by(alone)
    assert shared.text == own.text
    assert sorted(shared.headers) == sorted(own.headers)


@pytest.mark.parametrize("order", [1, -1])
def test_a_pupils_upload_is_offered_to_that_pupil_alone(app, order):
    _, pupils = exploring(app, "/writer?seed=7")
    upload(pupils[0].client, TEXT, "my diary.txt")
    offered = {pupil: "my diary" in opened_by(pupil).text.lower() for pupil in pupils[::order]}
    assert [offered[pupil] for pupil in pupils] == [True, False, False]


def test_the_lab_names_each_pupil(app):
    maker = Maker(app)
    maker.add("code", track="ladder", stage="1")
    teacher = Giver(app, maker.id, maker.client)
    pupils = teacher.pupils(2)
    names = [pupil.name for pupil in pupils]
    teacher.press()
    for pupil, own in zip(pupils, names, strict=True):
        assert [name for name in names if name in words_on(opened_by(pupil))] == [own]


def test_every_pupil_keeps_the_link_to_the_steps_upload(app):
    maker = Maker(app)
    text = upload(maker.client, TEXT, "Owls.txt")
    _, pupils = exploring(app, f"/writer?text={text}&seed=7", maker)
    for pupil in pupils:
        opened_by(pupil)
        assert text in pupil.client.get("/writer").text


def test_a_page_with_no_seed_writes_something_else_for_each_pupil(app):
    _, pupils = exploring(app, "/writer?text=alice&n=2")
    seeds = {re.search(r"seed=(\d+)", opened_by(pupil).text)[1] for pupil in pupils}
    assert len(seeds) > 1


def test_a_latecomer_sees_a_pause_and_a_new_name(app):
    maker = Maker(app)
    text = upload(maker.client, TEXT, "Owls.txt")
    teacher, pupils = exploring(app, f"/writer?text={text}&seed=7", maker)
    assert "Paused" not in opened_by(pupils[0]).text
    teacher.press("pause")
    assert "Paused" in opened_by(pupils[1]).text
    maker.client.post(f"/library/rename?text={text}", data={"name": "Night birds"})
    assert "Night birds" in opened_by(pupils[2]).text
