"""Internal: reads and writes maps, scenarios, saves and settings."""
