"""What the d20 rules add to the battle screen."""
