"""Finds the grid that is drawn on a picture."""
