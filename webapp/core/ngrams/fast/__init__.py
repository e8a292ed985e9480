"""What only makes the index quick. Skip this folder on a first reading."""
