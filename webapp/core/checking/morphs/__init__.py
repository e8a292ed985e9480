"""Read a 1-morphs program's answers, and judge them. Start at `faults.py`."""
