"""Internal: the rule sets, one small file per rule."""
