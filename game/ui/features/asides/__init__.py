"""The pen and the dice roller."""
