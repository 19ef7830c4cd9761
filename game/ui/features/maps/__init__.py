"""Several maps in one game: stairs, and taking the party elsewhere."""
