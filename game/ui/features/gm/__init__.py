"""The GM overrules the referee, and runs the game between fights."""
