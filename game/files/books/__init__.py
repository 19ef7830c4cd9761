"""Stat blocks as books print them, read into the keys of `[[figure]]` tables."""
