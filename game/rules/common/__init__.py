"""Rules that every rule set shares."""
