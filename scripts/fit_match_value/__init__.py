"""Fits match value to battles between random bands."""
