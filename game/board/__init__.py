"""Internal: terrain as numpy arrays, with sight, cover and movement over it."""
