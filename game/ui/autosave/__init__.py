"""Keeping work as it changes, and bringing it back after a crash."""
