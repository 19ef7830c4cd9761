"""A battle in words."""
