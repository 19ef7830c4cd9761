"""A book's special abilities, as traits, powers or reminders."""
