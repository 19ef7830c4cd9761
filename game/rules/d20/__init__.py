"""Internal: the d20 rule set, one file a rule."""
