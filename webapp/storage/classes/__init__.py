"""Classes in SQLite: their students, rounds, answers, lessons and handed-in code."""
