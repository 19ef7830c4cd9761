"""War band files, and the archetypes and gear that they name."""
