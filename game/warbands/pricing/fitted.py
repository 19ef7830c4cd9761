"""Written by `python -m scripts.fit_match_value fit --write`, from 0 battles."""

from game.warbands.pricing.weights import Weights

WEIGHTS = Weights()
SCALES = {"siege": 2.03, "d20": 1.73}
"""A soldier's price under each rule set, at which the ready-made bands average 20."""
