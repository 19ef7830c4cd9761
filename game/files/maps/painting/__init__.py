"""Lays the bundled tiles out as Tiled maps, for the generator and for `scripts.art`."""
