"""Drills: puzzles of a turn or a few, judged on the decision and never on the dice."""
