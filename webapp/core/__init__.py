"""The shared core: words, ladders, N-grams and the reading of files."""
