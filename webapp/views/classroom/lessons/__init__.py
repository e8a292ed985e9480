"""Lessons: choosing and printing one, editing it, previewing it, and giving it."""
