"""Whatever fills the window."""
