"""Tokens, and what is in motion."""
