"""The battle as the players know it."""
