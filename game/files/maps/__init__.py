"""Internal: opens Tiled maps, Universal VTT exports and pictures, and saves maps for Tiled."""
