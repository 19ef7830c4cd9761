"""Drills: one-turn puzzles, judged on the decision and never on the dice."""
