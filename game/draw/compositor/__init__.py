"""Putting the map and its figures together, and keeping what has not changed."""
