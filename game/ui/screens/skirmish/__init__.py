"""Skirmishes: agreeing a match, deploying, and rematches."""
