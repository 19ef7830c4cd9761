"""Reads the fields of a stat block, whatever its layout, into the keys of a figure."""
