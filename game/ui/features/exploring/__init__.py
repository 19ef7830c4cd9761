"""A dungeon for a lone player, with the computer as GM."""
