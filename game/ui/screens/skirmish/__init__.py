"""Skirmishes: agreeing a match, deploying, the objective on the battle screen, rematches."""
