"""Playing against the computer: a quick fight, hints, threats and rewinding."""
