"""Wordwalk: word ladders and a random writer for the classroom."""
