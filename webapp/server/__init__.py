"""Serve the app to a classroom."""
