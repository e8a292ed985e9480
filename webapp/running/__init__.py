"""Child processes: the file reader, and building, confining and driving a student's program."""
