"""What only makes ladders quick. Skip this folder on a first reading."""
