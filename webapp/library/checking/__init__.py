"""The files that `wordwalk check` reads and writes: assignments, work, marks and autograders."""
