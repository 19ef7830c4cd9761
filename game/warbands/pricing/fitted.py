"""Written by `python -m scripts.fit_match_value fit --write`, from 213 battles."""

from game.warbands.pricing.weights import Weights

WEIGHTS = Weights(
    offence=0.532,
    blend=0.667,
    growth=1.24,
    body=0.0393,
    ranks=0.571,
    magic=0.222,
    regeneration=1.42,
    morale=0.274,
    later_turns=0.767,
    later_blows=0.59,
    reach=0.121,
    shots=0.667,
    range=1.11,
    spells=0.848,
    control=0.523,
    area=1.35,
    support=0.61,
    tricks=0.0637,
    speed=0.174,
    flight=0.146,
    initiative=0.00874,
)
SCALES = {"siege": 1.91, "d20": 1.59}
"""A soldier's price under each rule set, at which the ready-made bands average 20."""
