import doctest
import re
import shlex
from dataclasses import fields
from pathlib import Path
from typing import get_args

import pytest

from tests.commands import wordwalk
from webapp.cli import wordwalk as command_line
from webapp.core.checking.assignment import Assignment, Ignorable, read_assignment
from webapp.settings import Settings

ROOT = Path(__file__).parents[1]
PAGES = [*sorted(ROOT.glob("*.md")), ROOT / "data/README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def read(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def test_python_examples():
    outcome = doctest.testfile(str(ROOT / "docs/contributor/commands.md"), False, encoding="utf-8")
    assert outcome.attempted and not outcome.failed


@pytest.mark.parametrize(
    ("command", "output"),
    re.findall(r"^\$ wordwalk (.*)\n((?:[^$`].*\n)*)", read("contributor/commands.md"), re.M),
)
def test_console_examples(command, output):
    assert wordwalk(*shlex.split(command)).stdout == output


@pytest.mark.parametrize("address", re.findall(r"`(/[^`]*)`", read("teacher/start.md")))
def test_the_lessons_addresses_open(client, address):
    assert client.get(address).status_code == 200


@pytest.mark.parametrize("setting", fields(Settings), ids=lambda setting: setting.name)
def test_every_setting_is_documented_with_its_default(setting):
    row = re.search(
        rf"^\| `{setting.name}` \| (.*) \| (.*) \|$", read("technician/settings.md"), re.M
    )
    assert row and row[2] == setting.metadata["help"]
    if isinstance(setting.default, int):
        documented = Settings.from_environment({f"WORDWALK_{setting.name.upper()}": row[1]})
        assert getattr(documented, setting.name) == setting.default


def commands_under(group):
    for command in getattr(group, "commands", {}).values():
        yield command
        yield from commands_under(command)


def test_every_flag_and_route_is_documented(app):
    commands = commands_under(command_line)
    flags = {flag for each in commands for p in each.params for flag in p.opts if flag[0] == "-"}
    routes = {rule.rule for rule in app.url_map.iter_rules() if rule.endpoint != "static"}
    manual = "\n".join(page.read_text("utf-8") for page in ROOT.glob("docs/**/*.md"))
    documented = set(" ".join(re.findall(r"`([^`\n]+)`", manual)).split())
    assert (flags | routes) - documented == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    broken = []
    for target, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        file = page.parent / target if target else page
        if not file.exists() or (heading and heading not in headings_in(file)):
            broken.append(f"{target}#{heading}")
    assert broken == []


def headings_in(file):
    headings = re.findall(r"^#+ (.*)", file.read_text("utf-8"), re.M)
    return [re.sub(r"[^\w\- ]", "", each.lower()).replace(" ", "-") for each in headings]


def test_every_key_of_an_assignment_is_documented():
    page = read("instructor/assignments.md")
    named = set(re.findall(r'`"?([\w-]+)"?`', page))
    assert {*(key.name for key in fields(Assignment)), *get_args(Ignorable)} - named == set()
    assert read_assignment(re.search(r"```toml\n(.*?)```", page, re.S)[1]).opens
