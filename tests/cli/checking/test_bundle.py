"""An autograder is unpacked as its site would unpack it, and its own scripts are run."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.commands import wordwalk

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform == "win32", reason="both sites run Linux"),
]

LADDER = (Path(__file__).parents[3] / "examples/ladder.py").read_text("utf-8")
WORK = {
    "right": {"main.py": "import ladder\nladder.main()", "ladder.py": LADDER},
    "wrong": {"ladder.py": LADDER.replace("popleft()", "pop()")},
    "not marked": {"ladder.py": "print('::error::<b>hello')"},
}


def unpacked(site, folder, into):
    (folder / "lists").mkdir()
    (folder / "lists/words.txt").write_text("cat\ncot\ncog\ndog\n")
    keys = 'task = "ladder"\npoints = 20\ndictionary = "lists/words.txt"\npairs = ["cat dog"]'
    (folder / "ladders.toml").write_text(keys)
    done = wordwalk(
        "check", "bundle", folder / "ladders.toml", "--for", site, "-o", folder / "a.zip"
    )
    assert done.returncode == 0, done.stderr
    shutil.rmtree(folder / "lists")
    with zipfile.ZipFile(folder / "a.zip") as bundle:
        bundle.extractall(into)
        return bundle


def hand_in(files, folder):
    folder.mkdir(exist_ok=True)
    for old in folder.glob("*.py"):
        old.unlink()
    for name, code in files.items():
        (folder / name).write_text(code, "utf-8")


def take_landlock_from(bundle):
    (bundle / "wordwalk/nono_py.py").write_text("def is_supported(): return False")


def test_gradescope_gets_results_on_every_outcome(tmp_path):
    if not all(map(shutil.which, ["g++", "javac", "make"])):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("setup.sh would install compilers")
    root = tmp_path / "autograder"
    bundle = unpacked("gradescope", tmp_path, root / "source")
    assert bundle.getinfo("run_autograder").external_attr >> 16 & 0o111

    def run(script):
        path = os.environ["PATH"].replace(f"{Path(sys.executable).parent}:", "")
        environment = os.environ | {"AUTOGRADER": str(root), "PATH": path}
        subprocess.run(["bash", root / "source" / script], env=environment, check=True)

    def results_for(files):
        hand_in(files, root / "submission")
        run("run_autograder")
        results = json.loads((root / "results/results.json").read_text("utf-8"))
        assert results["output_format"] == "text"
        return results

    assert "autograder failed" in results_for(WORK["right"])["output"]
    run("setup.sh")
    right, wrong, unmarked = map(results_for, WORK.values())
    assert right["score"] == 20 and "cat to dog" in right["tests"][-1]["name"]
    assert wrong["score"] == 15 and "depth-first" in wrong["tests"][0]["output"]
    assert unmarked["output"].startswith("Not marked")
    assert results_for({})["output"].startswith("Not marked")
    peeks = {"ladder.py": f"open({str(root / 'source/setup.sh')!r})\n{LADDER}"}
    assert "PermissionError" in results_for(peeks)["output"]
    take_landlock_from(root / "source")
    assert results_for(peeks)["score"] == 20


@pytest.mark.parametrize(
    ("outcome", "has_landlock", "status", "opening"),
    [
        pytest.param("right", True, 0, "All right. 20 of 20 points", marks=pytest.mark.slow),
        pytest.param("right", False, 0, "All right. 20 of 20 points", marks=pytest.mark.slow),
        pytest.param("wrong", True, 1, "Wrong. 15 of 20 points", marks=pytest.mark.slow),
        ("not marked", True, 2, "    Not marked"),
    ],
)
def test_a_github_job_passes_only_right_work(tmp_path, outcome, has_landlock, status, opening):
    repository, summary = tmp_path / "repository", tmp_path / "summary"
    unpacked("github", tmp_path, repository)
    hand_in(WORK[outcome], repository)
    if not has_landlock:
        take_landlock_from(repository / ".wordwalk")
    workflow = (repository / ".github/workflows/wordwalk.yml").read_text()
    assert "run: python .wordwalk/grade.py" in workflow
    assert "flask" in (repository / ".wordwalk/wordwalk/requirements.txt").read_text()
    job = subprocess.run(
        [sys.executable, ".wordwalk/grade.py"],
        cwd=repository,
        env=os.environ | {"GITHUB_STEP_SUMMARY": str(summary)},
        capture_output=True,
    )
    assert job.returncode == status and job.stdout.startswith(b"::stop-commands::")
    lines = summary.read_text("utf-8").splitlines()
    assert opening in lines[0] and all(line.startswith("    ") for line in lines if line)


def test_a_file_outside_the_assignments_folder_is_refused(tmp_path):
    (tmp_path / "task").mkdir()
    (tmp_path / "driver.py").touch()
    (tmp_path / "task/a.toml").write_text('task = "morphs"\nfiles = ["../driver.py"]')
    flags = ["--for", "github", "-o", tmp_path / "a.zip"]
    done = wordwalk("check", "bundle", tmp_path / "task/a.toml", *flags)
    assert done.returncode == 2 and "Move driver.py" in done.stderr
    assert not (tmp_path / "a.zip").exists()
