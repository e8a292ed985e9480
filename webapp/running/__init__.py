"""Child processes: where a student's program works, and what it can reach."""
