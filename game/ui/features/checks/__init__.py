"""Calling for checks, and stat cards."""
