"""A lesson: its steps, the pages that they may show, changing it, and the report afterwards."""
