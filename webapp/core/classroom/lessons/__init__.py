"""A lesson: its steps, the pages that they may show, and changing it."""
