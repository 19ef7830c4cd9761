"""A small painter: shapes as distance fields, lit from the top left and inked."""
