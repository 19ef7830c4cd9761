"""The parts of moving, attacking and using powers that every rule set has."""
