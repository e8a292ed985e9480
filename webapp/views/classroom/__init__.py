"""A class's pages: the teacher's board, seats and markbook, and the students' phones."""
