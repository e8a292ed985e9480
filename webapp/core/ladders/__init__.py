"""Word ladders: the graph of words, its shortest paths, and the lessons built on them."""
