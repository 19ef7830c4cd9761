"""Internal: square and hex geometry, cell names and footprints."""
