"""The drills: short puzzles that double as the tutorial."""
