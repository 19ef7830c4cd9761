"""Finds the stat blocks in a text and cuts them into fields: one module for each layout."""
