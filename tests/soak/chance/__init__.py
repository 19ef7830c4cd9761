"""Random maps, figures and commands, for the random-play tests and the long checks."""
