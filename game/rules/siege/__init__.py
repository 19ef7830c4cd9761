"""Miniatures combat for the SIEGE engine."""
