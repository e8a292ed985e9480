"""The rules of a class: its rounds, its lessons and its marks. Start at `task.py`.

A round's task is plain data, worked out when it starts, so that it can be stored and then shown
without its text or dictionary. Tasks and answers are stored as JSON, so new fields need defaults.
"""
