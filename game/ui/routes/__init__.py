"""The ways from a file or a button to a screen."""
