"""The pages: each view parses a form, calls the core and renders."""
