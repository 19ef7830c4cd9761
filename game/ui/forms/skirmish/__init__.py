"""Agreeing a skirmish's map and terms."""
