"""The d20 rules as words and rows."""
