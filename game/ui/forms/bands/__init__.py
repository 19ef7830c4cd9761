"""Choosing a war band."""
