"""The drills: eight one-turn puzzles that double as the tutorial."""
