"""A class's pages: the teacher's board and the students' phones."""
