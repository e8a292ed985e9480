"""A data folder as one file: `saving` writes it, and `restoring` brings it back."""
