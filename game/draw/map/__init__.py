"""The map: its art, grid, ground, walls, doors and zones."""
