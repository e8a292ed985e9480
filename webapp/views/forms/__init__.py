"""The fields that a family of pages shares, and what they stand for."""
