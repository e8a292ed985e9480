"""Do both main jobs with an installed Wordwalk, by command and by page, outside any checkout."""

import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

WORDWALK = Path(sys.executable).with_name("wordwalk")


def answer(*arguments: str) -> dict:
    return json.loads(subprocess.check_output([WORDWALK, *arguments, "--json"]))


def fetch(url: str, form: bytes | None = None) -> tuple[str, str]:
    with build_opener(ProxyHandler({})).open(url, form, timeout=60) as reply:
        return reply.url, reply.read().decode()


assert answer("ladder", "code", "data")["count"] == 3
assert len(answer("write", "hamlet", "--words", "40")["tokens"]) == 40
# A student's code has the packages that lie beside Wordwalk, but not Wordwalk.
Path("mine.py").write_text(
    """
import glob, numpy, site
assert not glob.glob(site.getsitepackages()[0] + "/webapp/*")

def neighbors(word, words):
    return words
"""
)
checked = subprocess.run([WORDWALK, "check", "functions", "ladder", "mine.py"], capture_output=True)
assert b"should not include" in checked.stdout

command = [WORDWALK, "serve", "--port", "0", "--no-browser", "--data-dir", "uploads"]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
    try:
        site = re.search(r"http://[\d.:]+", server.stdout.readline())[0]
        _, page = fetch(f"{site}/ladder?from=code&to=data")
        assert page.count('<ol class="ladder">') == 3
        assert "htmx" in fetch(f"{site}/static/vendor/htmx.min.js")[1]
        assert "pyodide.asm.wasm" in fetch(f"{site}/code")[1]
        text = fetch(f"{site}/texts", b"pasted=owls+read+at+night")[0].partition("=")[2]
        assert "owls read at night" in fetch(f"{site}/writer?text={text}")[1]
    finally:
        server.terminate()
print("The installed wheel does both main jobs.")
