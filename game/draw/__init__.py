"""Internal: paints maps, tokens and overlays on any surface."""
