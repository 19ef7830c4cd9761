"""Written by `python -m scripts.fit_match_value fit --write`, from 197 battles."""

from game.warbands.pricing.weights import Weights

WEIGHTS = Weights(
    offence=0.528,
    blend=0.744,
    growth=1.23,
    body=0.0381,
    ranks=0.838,
    magic=0.209,
    regeneration=1.44,
    morale=0.271,
    later_turns=0.76,
    later_blows=0.614,
    reach=0.117,
    shots=0.661,
    range=1.08,
    spells=0.863,
    control=0.555,
    area=1.2,
    support=0.61,
    tricks=0.0645,
    speed=0.182,
    flight=0.147,
    initiative=0.00917,
)
SCALES = {"siege": 1.91, "d20": 1.6}
"""A soldier's price under each rule set, at which the ready-made bands average 20."""
