"""Run the command, and real servers on loopback."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from click.testing import CliRunner

from webapp import cli

WORDWALK = [sys.executable, "-m", "webapp"]


def wordwalk(*arguments, typed="", **environment):
    """Run a command in this process. An exception that escapes it fails the test."""
    arguments = list(map(str, arguments))
    done = CliRunner().invoke(cli.wordwalk, arguments, typed, environment, catch_exceptions=False)
    return subprocess.CompletedProcess(arguments, done.exit_code, done.stdout, done.stderr)


def wordwalk_process(*arguments, typed="", **environment):
    """The same in a process of its own, for what depends on real streams or on a fresh start."""
    return subprocess.run(
        [*WORDWALK, *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        env=os.environ | environment,
    )


@dataclass
class Served:
    process: subprocess.Popen
    port: int
    banner: str
    data_dir: Path

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"


@contextmanager
def serving(data_dir, *flags, start_new_session=False, **environment):
    command = [*WORDWALK, "serve", "--port", "0", "--no-browser", "--data-dir", data_dir, *flags]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        env=os.environ | environment,
        start_new_session=start_new_session,
    ) as process:
        try:
            banner = ""
            while "Ctrl+C" not in banner:
                line = process.stdout.readline()
                assert line, f"the server stopped after: {banner}"
                banner += line
            yield Served(
                process, int(re.search(r"127\.0\.0\.1:(\d+)", banner)[1]), banner, data_dir
            )
        finally:
            process.kill()
