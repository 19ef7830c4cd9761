"""One painter for each space: a module that is a `SpacePainter`."""
