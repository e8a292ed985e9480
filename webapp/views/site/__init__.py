"""The pages around the tools: the front page, sharing and signing in."""
