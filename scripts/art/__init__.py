"""Paints the bundled tilesets and lays out the bundled maps: `python -m scripts.art`."""
