"""Judge ladders, and read them from a log or a printout. Start at `judge.py`."""
