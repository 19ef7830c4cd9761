"""Writing a power in the window."""
