"""What every page shares: its form, its rendering, and the checks on each request."""
