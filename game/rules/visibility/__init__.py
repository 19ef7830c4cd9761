"""Hiding, and the fog of war."""
