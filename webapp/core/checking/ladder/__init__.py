"""Read a ladder program's answers, and judge them. Start at `faults.py`."""
