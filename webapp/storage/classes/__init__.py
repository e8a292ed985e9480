"""Classes, in a SQLite file of their own that all workers share. `schema.py` has its tables."""
