"""The `wordwalk check` commands, and what they print."""
