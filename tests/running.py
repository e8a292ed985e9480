"""Run the real command, and real servers on loopback."""

import os
import re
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
