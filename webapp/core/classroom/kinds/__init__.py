"""One module for each kind of round."""
