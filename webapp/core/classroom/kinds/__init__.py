"""One module for each kind of round. Its `KIND` is a subclass of `Task`.

A new kind is a module here, and a folder of the same `kind` in templates/classroom/kinds.
"""
