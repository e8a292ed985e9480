"""A data folder as one file: `saving` writes it, and `restoring` or `filling` brings it back."""
