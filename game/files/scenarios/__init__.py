"""Reads and writes scenarios, whose format war bands share."""
