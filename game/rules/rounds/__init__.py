"""Initiative, turns, objectives and the end of a battle."""
