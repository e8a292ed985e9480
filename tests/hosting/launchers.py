"""What both launchers must do. Stand-ins play uv, its installer and the browser; Wordwalk is real.

Each stand-in notes its call in the file `calls`, and fails if there is a file called `no-NAME`.
"""

import os
import re
import shutil
import signal
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.browser.webdrivers import eventually
from tests.windows.serving import Site

PROJECT = Path(__file__).parents[2]
FAULTS = {
    "unzipped alone": "only inside the whole Wordwalk folder",
    "no-download": "check the internet",
    "no-sync": "check the internet",
    "no-run": "Wordwalk has stopped",
    "bad data folder": "cannot be opened",
}
WINDOWS_FAULTS = FAULTS | dict.fromkeys(["no-scripts", "no-programs"], "This computer's rules")


class Launcher:
    """A copy of one launcher, in a folder with an awkward name."""

    def __init__(self, scratch, name):
        self.scratch, self.data = scratch, scratch / "data"
        self.folder = scratch / "Zoé & Łukasz's wordwalk (1)"
        (self.folder / "start").mkdir(parents=True)
        self.file = Path(shutil.copy(PROJECT / "start" / name, self.folder / "start"))
        shutil.copy(PROJECT / "uv.lock", self.folder)
        (scratch / "calls").touch()

    def calls(self, to):
        lines = (self.scratch / "calls").read_text("utf-8").splitlines()
        return [line.removeprefix(to).strip(' "') for line in lines if line.startswith(to)]

    @contextmanager
    def double_click(self):
        with self.start() as process:
            try:
                yield process
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)


def read_until(process, words):
    shown = ""
    while words not in shown:
        letter = process.stdout.read(1)
        assert letter, f"the window closed after: {shown}"
        shown += letter
    return shown


def check_two_double_clicks(launcher):
    with launcher.double_click() as first:
        shown = read_until(first, "Ctrl+C")
        assert shown.index("program called uv") < shown.index("ready") < shown.index("is running")
        assert "Students join at" in shown or "on no network" in shown
        port = int(re.search(r"127\.0\.0\.1:(\d+)", shown)[1])
        assert Site(first, port, shown).test_client().get("/join").status_code == 200
        (launcher.scratch / "no-download").touch()
        with launcher.double_click() as second:
            assert "called uv" not in read_until(second, "already running")
            assert second.wait(60) == 0

        def both_opened_the_browser():
            links = launcher.calls("browser")
            signs_in = f"http://127.0.0.1:{port}/teacher/link?secret="
            assert len(set(links)) == 2 and all(link.startswith(signs_in) for link in links)

        eventually(both_opened_the_browser)
    assert len(launcher.calls("download")) == 1


def check_failure(launcher, fault):
    if fault == "unzipped alone":
        (launcher.folder / "uv.lock").unlink()
    else:
        (launcher.data if fault == "bad data folder" else launcher.scratch / fault).touch()
    with launcher.double_click() as window:
        shown = read_until(window, "Press ")
        said = [line for line in shown.splitlines()[:-1] if line and not line.startswith(STEPS)]
        assert len(said) == 1 and WINDOWS_FAULTS[fault] in said[0], shown
        assert window.poll() is None
        window.communicate("\n", timeout=60)
        assert window.returncode == 1


STEPS = ("Wordwalk needs", "Getting Wordwalk")
