"""Internal: Tiled's file formats."""
