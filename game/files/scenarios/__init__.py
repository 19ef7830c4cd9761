"""Internal: scenarios, war bands and the bestiary, which share one TOML format."""
