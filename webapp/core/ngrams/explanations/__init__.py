"""What a class does with N-grams: be the model, read its map, and trace a passage."""
