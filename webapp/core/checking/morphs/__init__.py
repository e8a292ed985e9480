"""Judge lists of neighbours, and read them from a file. Start at `judge.py`."""
