"""What an owner mends by hand. Corrections are kept beside what was read, so any can be undone.

They are stored as JSON, so a new field needs a default.
"""
