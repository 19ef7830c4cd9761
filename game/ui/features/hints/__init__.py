"""Help for a player: hints, threats and rewinding."""
