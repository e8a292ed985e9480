"""Run every benchmark, or those named: `python -m tests.benchmarks [engines scaling ...]`."""

import os
import platform
import sys
from pathlib import Path

from tests.benchmarks import (
    checking,
    classes,
    engines,
    explore,
    fairness,
    first_visit,
    lab,
    lessons,
    limits,
    load,
    markbook,
    own_texts,
    ripple,
    rounds,
    scaling,
    scoring,
    searches,
    voice,
)

PARTS = {
    "engines": engines.run,
    "explore": explore.run,
    "searches": searches.run,
    "ripple": ripple.run,
    "scaling": scaling.run,
    "scoring": scoring.run,
    "checking": checking.run,
    "classes": classes.run,
    "lab": lab.run,
    "lessons": lessons.run,
    "markbook": markbook.run,
    "voice": voice.run,
    "own": own_texts.run,
    "pages": load.page_times,
    "rounds": rounds.run,
    "startup": limits.startup,
    "load": load.lecture_hall,
    "capacity": load.capacity,
    "uploads": load.sixty_uploads,
    "visit": first_visit.run,
    "stalls": fairness.stalls,
    "reloading": fairness.reloading,
    "slowest": limits.slowest_requests,
    "memory": limits.memory,
}


def main(names):
    if not set(names) <= set(PARTS):
        sys.exit(f"Choose from: {' '.join(PARTS)}")
    folder = os.environ.get("WORDWALK_REFERENCE_DATA")
    if not folder:
        sys.exit("Skipped: set WORDWALK_REFERENCE_DATA. See docs/contributor/benchmarks.md.")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    for name in names or PARTS:
        print(f"\n== {name}", flush=True)
        PARTS[name](Path(folder))


if __name__ == "__main__":
    main(sys.argv[1:])
