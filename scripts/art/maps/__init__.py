"""The layout of each bundled map."""
