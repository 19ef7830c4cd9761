"""The review of a battle: its replay, its luck and its decisions."""
