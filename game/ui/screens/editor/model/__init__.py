"""What is being edited, and pure operations on it. Nothing here draws or takes input."""
