"""The key to a dungeon on the battle screen: pins, traps, searches and pictures."""
