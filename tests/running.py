"""Run the real command, and real servers on loopback."""

import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass

WORDWALK = [sys.executable, "-m", "webapp"]


def wordwalk(*arguments, typed="", **environment):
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

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"


@contextmanager
def serving(data_dir, *flags, **environment):
    command = [*WORDWALK, "serve", "--port", "0", "--no-browser", "--data-dir", data_dir, *flags]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, encoding="utf-8", env=os.environ | environment
    ) as process:
        try:
            banner = ""
            while "Ctrl+C" not in banner:
                line = process.stdout.readline()
                assert line, f"the server stopped after: {banner}"
                banner += line
            yield Served(process, int(re.search(r"127\.0\.0\.1:(\d+)", banner)[1]), banner)
        finally:
            process.kill()


@contextmanager
def serving_with_workers(data_dir, workers):
    """The app under gunicorn, as docs/running.md has it."""
    command = [sys.executable, "-m", "gunicorn", "--workers", str(workers), "--threads", "136"]
    command += ["--bind", "127.0.0.1:0", "--keep-alive", "60", "webapp.app:create_app()"]
    environment = os.environ | {"WORDWALK_DATA_DIR": str(data_dir), "MALLOC_ARENA_MAX": "1"}
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, encoding="utf-8", env=environment
    ) as process:
        try:
            banner = next(line for line in process.stderr if "Listening at" in line)
            yield Served(process, int(re.search(r"127\.0\.0\.1:(\d+)", banner)[1]), banner)
        finally:
            process.send_signal(signal.SIGQUIT)
