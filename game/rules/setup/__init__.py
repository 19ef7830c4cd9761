"""Standing figures on the map."""
