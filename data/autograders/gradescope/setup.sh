#!/usr/bin/env bash
# Gradescope runs this once, to build the image that marks every submission.
set -euo pipefail
cd "${AUTOGRADER:-/autograder}/source"

if ! { command -v g++ && command -v javac && command -v make && python3 -m pip --version; }; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y build-essential default-jdk-headless python3-pip
fi

# The image's own Python may be too old for Wordwalk, or too new to confine a program. If it is, uv
# fetches another.
command -v uv || python3 -m pip install --target tools uv
export PATH="$PATH:$PWD/tools/bin"
uv venv --python ">=3.11,<3.15" python
uv pip install --python python/bin/python --compile-bytecode -r wordwalk/requirements.txt
