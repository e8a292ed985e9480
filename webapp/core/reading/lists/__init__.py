"""Find the entries of a word list, however it is laid out."""
