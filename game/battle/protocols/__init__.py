"""What the engine asks of a rule set and of a space."""
