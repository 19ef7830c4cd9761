"""A quick estimate of how two bands compare in a fight, which Unit Value tells only loosely."""

import math
from collections.abc import Sequence

from game.battle.model.dice import Dice
from game.battle.model.figure import Figure
from game.battle.model.plans import D20
from game.battle.model.powers import Power

_ROUNDS = 4
"""Of real fighting in a usual battle, over which a power's uses are spread."""
_CAUGHT = 3.5
"""In a power's area."""
_ABREAST, _CROWDING = 5, 0.3
"""Past so many, figures get in each other's way. Fitted to battles between regulars."""


def odds_on(band: Sequence[Figure], against: Sequence[Figure]) -> float:
    """As a ratio of numbers: 2 is like outnumbering equals two to one. Neither may be empty."""
    return math.sqrt(_strength(band, against) / _strength(against, band))


def _strength(band: Sequence[Figure], against: Sequence[Figure]) -> float:
    """The hit points that it can lose, times those that it takes in a round."""
    ac = sum(figure.stats.ac for figure in against) / len(against)
    healing = sum(_in_all(f, power, power.healing) for f in band for power in f.stats.powers)
    hit_points = sum(max(1, figure.hp) for figure in band) + healing
    fighting = math.pow(min(1, _ABREAST / len(band)), _CROWDING)
    return hit_points * max(0.1, fighting * sum(_damage(figure, ac) for figure in band))


def _damage(figure: Figure, ac: float) -> float:
    routines: dict[str | int, float] = {}
    for index, attack in enumerate(figure.stats.attacks):
        faces = min(len(D20) - 1, max(1, len(D20) + 1 + attack.bonus - ac))
        key, dealt = attack.routine or index, attack.count * max(1, attack.damage.mean)
        routines[key] = routines.get(key, 0) + dealt * faces / len(D20)
    powers = sum(_in_all(figure, power, power.damage) for power in figure.stats.powers)
    return max([*routines.values(), powers / _ROUNDS])


def _in_all(figure: Figure, power: Power, dice: Dice | None) -> float:
    """What the uses that are left would deal or heal."""
    left = _ROUNDS if power.uses is None else power.uses - figure.used.count(power.name)
    return dice.mean * min(left, _ROUNDS) * (_CAUGHT if power.area else 1) if dice else 0
