"""What a class does with ladders: watch the search, play, print and draw."""
