"""Mark this repository with Wordwalk, and hand the result to GitHub Classroom's reporter."""

import base64
import json
import os
import secrets
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).absolute().parent


def python(*arguments: str | Path) -> int:
    options = {"cwd": HERE / "wordwalk", "capture_output": True}
    return subprocess.run([sys.executable, *arguments], **options).returncode


command = ["check", "class", HERE / "assignment/assignment.toml", HERE.parent]
command += ["--gradescope", HERE / "results.json"]
# This job already runs whatever the student commits, so it will do where Landlock is missing.
if python("-c", "from webapp.running.confinement import confine; confine()"):
    command.append("--unconfined")
exit_status = python("-m", "webapp", *command)
results = json.loads((HERE / "results.json").read_text("utf-8"))
summary = results["tests"][0]

# Between these two lines, GitHub takes nothing that the program printed for a command.
token = secrets.token_hex()
print(f"::stop-commands::{token}\n{summary['output']}\n::{token}::")

status = {0: "pass", 1: "fail"}.get(exit_status, "error")
test = {"name": "Wordwalk", "status": status, "score": results["score"], "line_no": 0}
# Work that is not marked is out of nothing, so Classroom records no points for it.
out_of = 0 if status == "error" else summary["max_score"]
report = {"status": status, "max_score": out_of, "tests": [test | {"message": "Not marked."}]}
with Path(os.environ["GITHUB_OUTPUT"]).open("a") as output:
    print(f"result={base64.b64encode(json.dumps(report).encode()).decode()}", file=output)
