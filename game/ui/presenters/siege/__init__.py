"""The siege rules as words and rows."""
