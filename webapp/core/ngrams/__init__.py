"""N-grams: the index of a text, the random writer, and where its words came from."""
