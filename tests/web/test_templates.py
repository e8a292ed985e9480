"""Rules that hold for every template, and for every message that a page may show."""

import ast
import re

from webapp.resources import ROOT

TEMPLATES = sorted(path for path in (ROOT / "templates").rglob("*") if path.is_file())
FLAG = re.compile(r"(?<![\w!-])--[a-z]{2}[\w-]*")
COMMANDS_ALONE = ("webapp/cli/", "webapp/running/", "webapp/library/checking/result_files.py")


def strings_in(module):
    nodes = ast.walk(ast.parse(module.read_text("utf-8")))
    return " ".join(str(node.value) for node in nodes if isinstance(node, ast.Constant))


def test_no_page_names_a_command_line_flag():
    wording = {path: path.read_text("utf-8") for path in TEMPLATES}
    for module in (ROOT / "webapp").rglob("*.py"):
        if not module.relative_to(ROOT).as_posix().startswith(COMMANDS_ALONE):
            wording[module] = strings_in(module)
    assert {path.name: found for path in wording if (found := FLAG.findall(wording[path]))} == {}


def test_no_line_of_a_template_is_over_120_characters():
    too_long = [
        f"{path.name}:{number}"
        for path in TEMPLATES
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
        if len(line) > 120
    ]
    assert too_long == []
