from pathlib import Path

from tests.commands import wordwalk

CASES = Path(__file__).parents[1] / "core/reading/cases"


def test_a_sheet_and_a_column_can_be_chosen():
    flags = ("--sheet", "Class", "--column", "Name")
    done = wordwalk("read", CASES / "multi.xlsx", "--words", "--skipped", *flags)
    assert done.stdout == "amir\nbea\n" and "row 1: Name Mark" in done.stderr
    written = wordwalk("write", CASES / "multi.xlsx", "-n", 2, "--words", 2, *flags)
    assert "Amir" in written.stdout


def test_a_turkish_list_folds_what_is_typed():
    done = wordwalk("ladder", "KIZ", "KUŞ", "--dictionary", CASES / "turkish-lower.txt")
    assert "kız → kış → kuş" in done.stdout


def test_a_bundled_name_and_a_dragged_file_are_found(tmp_path):
    assert "Kellynch" in wordwalk("read", "austen").stdout
    (tmp_path / "My Book.txt").write_text("owls")
    assert wordwalk("read", f"{tmp_path.as_posix()}/My\\ Book.txt ").stdout == "owls\n"


def test_a_bundled_list_is_printed_with_its_notice_apart():
    done = wordwalk("read", "spanish")
    assert "Mozilla Public License" in done.stderr and "Mozilla" not in done.stdout
