"""One fight played many times, to learn how it tends to go."""
