"""The two levels of the bundled dungeon, and their key."""
