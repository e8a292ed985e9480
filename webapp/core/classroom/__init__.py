"""The rules of a class's rounds.

A round is plain data, worked out when it starts, so that it can be stored and then shown without
its text or dictionary. Stored rounds are JSON, so a new field needs a default.
"""
