"""Internal: the window, its screens and their input."""
