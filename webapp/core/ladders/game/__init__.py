"""The ladder game: its puzzles, a student's moves and hints, and the keyboard."""
