"""The .command file, run by bash."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.hosting.launchers import (
    FAULTS,
    PROJECT,
    Launcher,
    check_failure,
    check_two_double_clicks,
)

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform == "win32", reason="it needs bash")]

STAND_INS = {
    "bin/curl": """echo download >>~/calls; [ -e ~/no-download ] && { echo noise >&2; exit 6; }
        echo 'mkdir -p ~/.local/bin; cp ~/uv ~/.local/bin'""",
    "uv": """[ -f uv.lock ] && [ ! -e ~/no-$1 ] || exit 1
        [ $1 = sync ] && { echo noise >&2; exit; }
        shift 3; exec "$PYTHON" "$@" """,
    "bin/browser": 'echo browser "$1" >>~/calls',
}


class CommandLauncher(Launcher):
    def start(self):
        home = self.scratch
        if not (home / "bin").exists():
            (home / "bin").mkdir()
            for name in ("sh", "dirname", "mkdir", "cp"):  # and so no real curl or uv
                (home / "bin" / name).symlink_to(shutil.which(name))
            for name, script in STAND_INS.items():
                (home / name).write_text(f"#!/bin/sh\n{script}\n")
                (home / name).chmod(0o755)
        variables = {"HOME": home, "PATH": home / "bin", "BROWSER": home / "bin/browser"}
        variables |= {"PYTHON": sys.executable, "PYTHONPATH": PROJECT}
        command = [self.file, "--port", "0", "--data-dir", self.data]
        return subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            cwd=home,
            env=os.environ | variables,
            start_new_session=True,
        )


@pytest.fixture
def launcher(tmp_path):
    return CommandLauncher(tmp_path, "Start Wordwalk.command")


def test_a_double_click_gets_uv_and_starts_and_another_opens_the_app(launcher):
    check_two_double_clicks(launcher)


@pytest.mark.parametrize("fault", FAULTS)
def test_a_double_click_that_fails_stays_open_with_one_sentence(launcher, fault):
    check_failure(launcher, fault)
