"""The key to a dungeon in play: its pins, traps, searching and pictures."""
