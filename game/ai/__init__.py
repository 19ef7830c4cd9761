"""Internal: computer players and simulation."""
