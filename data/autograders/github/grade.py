"""Mark this repository with Wordwalk. The job passes only if the work is right."""

import json
import os
import secrets
import subprocess
import sys
import textwrap
from pathlib import Path

HERE = Path(__file__).absolute().parent


def python(*arguments: str | Path) -> int:
    options = {"cwd": HERE / "wordwalk", "capture_output": True}
    return subprocess.run([sys.executable, *arguments], **options).returncode


command = ["check", "class", HERE / "assignment/assignment.toml", HERE.parent]
command += ["--gradescope", HERE / "results.json"]
# This job already runs whatever the student commits, so it will do where Landlock is missing.
if python("-c", "from webapp.running.programs.confinement import confine; confine()"):
    command.append("--unconfined")
exit_status = python("-m", "webapp", *command)
results = json.loads((HERE / "results.json").read_text("utf-8"))
report = results["tests"][0]["output"]

# Between these two lines, GitHub takes nothing that the program printed for a command.
token = secrets.token_hex()
print(f"::stop-commands::{token}\n{report}\n::{token}::")
# Indented, the report is shown on the run's page as it is, and not read as Markdown.
Path(os.environ["GITHUB_STEP_SUMMARY"]).write_text(textwrap.indent(report, "    "), "utf-8")
sys.exit(exit_status)
