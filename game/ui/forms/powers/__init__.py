"""Choosing powers from a list."""
