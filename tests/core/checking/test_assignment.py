import re
from dataclasses import fields

import pytest

from webapp.core import InputError
from webapp.core.checking.assignment import KIT_INPUT, TASKS, Assignment, read_assignment
from webapp.core.checking.cases import small_cases
from webapp.core.checking.findings import Level
from webapp.library import bundled


def kit_file(task):
    return (bundled.DATA / f"kits/{task}.toml").read_text("utf-8")


@pytest.mark.parametrize("task", TASKS)
def test_the_kits_file_says_what_the_defaults_are(task):
    assert read_assignment(kit_file(task)) == Assignment(task, input=KIT_INPUT[task])


def test_every_key_is_shown_in_a_kit_with_a_value_that_is_accepted():
    shown = set()
    for task in TASKS:
        uncommented = re.sub(r"(?m)^# (\w+ = )", r"\1", kit_file(task))
        assert read_assignment(uncommented).timeout == 10
        shown.update(re.findall(r"(?m)^(\w+) = ", uncommented))
    assert shown == {field.name for field in fields(Assignment)}


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ("", 'task must be one of "ladder"'),
        ("task = ladder", "line 1"),
        ("task = “ladder”", "straight quotation marks"),
        ('task = "ladder"\nopen = "words.txt"', "no key “open”"),
        ('task = "ladder"\npoints = "10"', "without quotation marks"),
        ('task = "ladder"\npoints = nan', "points must be a number"),
        ('task = "ladder"\ninput = "{from}"', "input must be a list"),
        ('task = "ladder"\ninput = ["{start}"]', "nothing to put in {start}"),
        ('task = "ladder"\nignore = ["case"]', '"capitals"'),
        ('task = "ladder"\nopens = "../words.txt"', "within the folder"),
        ('task = "ladder"\nlevel = 2', "level must be one of"),
        ('task = "ladder"\npoints = true', "points must be a number from 0 to 10,000"),
        ('task = "ladder"\nword_length = 4.5', "word_length must be a whole number from 3 to 20"),
        ('task = "ladder"\npairs = 3', "pairs must be a list"),
        ('task = "ladder"\nrun = "a\\u0000"', "run must be in quotation marks"),
        ('task = "ladder"\nwrites = "/out.txt"', "writes must be a name within the folder"),
        ('task = "writer"\nn = [2, 0]', "each item is a whole number from 1 to 50"),
        ('task = "writer"\nring = "no"', "true or false"),
        ('task = "ladder"\nrun = "./my \'program"', "quotation mark"),
    ],
)
def test_a_mistake_is_named(toml, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read_assignment(toml)


def test_typed_values_give_the_same_assignment_as_a_file():
    typed = Assignment("writer").with_typed(level="Pass", points="7,5", n="4", timeout=None)
    assert typed == read_assignment('task = "writer"\nlevel = "pass"\npoints = 7.5\nn = 4')
    assert typed.level is Level.PASS


@pytest.mark.parametrize(
    ("key", "typed", "message"),
    [
        ("points", "many", "The points must be a number from 0 to 10000, not “many”."),
        ("timeout", "0", "The timeout must be a number from 0.1 to 3600"),
        ("level", "fail", 'The level must be one of "excellent", "good", "pass".'),
        ("n", "2.5", "N must be a whole number from 1 to 50"),
    ],
)
def test_a_typed_mistake_is_shown_at_its_own_field(key, typed, message):
    with pytest.raises(InputError, match=re.escape(message)) as raised:
        Assignment("writer").with_typed(**{key: typed})
    assert raised.value.field == key


def test_programs_are_not_run_with_an_n_that_is_too_large_for_the_cases():
    with pytest.raises(InputError, match="n must be at most 20"):
        small_cases(Assignment("writer", n=[3, 21]))
