"""Practice: a quick fight against the computer."""
