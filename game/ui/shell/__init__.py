"""The window, its loop and its services."""
