"""Makes new maps from a seed. Each kind lays out a `Site`, and then dresses it in tiles."""
