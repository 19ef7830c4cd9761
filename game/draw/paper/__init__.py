"""A map printed at true scale, for tables with no screen."""
