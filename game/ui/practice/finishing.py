"""Knowing when a fight is as good as won."""

from game.battle.dice import Dice
from game.battle.figure import Figure
from game.battle.plans import D20
from game.battle.state import State

_CRUSHING = 9
"""Strength goes by the square of numbers, so this is three to one."""


def is_as_good_as_won(view: State, side: str) -> bool:
    """Most of the enemy have fallen, the rest are outmatched, and only fighting can decide it."""
    if view.outcome or (view.objective and view.objective.kind != "last-band-standing"):
        return False
    ours = [figure for figure in view.standing() if figure.side == side]
    enemies = [figure for figure in view.figures.values() if figure.side != side]
    theirs = [figure for figure in enemies if figure.is_standing]
    if not ours or not theirs:
        return False
    spent = 3 * sum(f.hp for f in theirs) <= sum(f.stats.hp for f in enemies)
    return spent and _strength(ours, theirs) >= _CRUSHING * _strength(theirs, ours)


def _strength(band: list[Figure], against: list[Figure]) -> float:
    """The hit points that it has, times those that it takes in a round."""
    ac = sum(figure.stats.ac for figure in against) / len(against)
    return sum(max(1, f.hp) for f in band) * sum(_damage(f, ac) for f in band)


def _damage(figure: Figure, ac: float) -> float:
    """Roughly, and with a power counted as sure to land."""
    routines: dict[str | int, float] = {}
    for index, attack in enumerate(figure.stats.attacks):
        faces = min(len(D20) - 1, max(1, len(D20) + 1 + attack.bonus - ac))
        key, dealt = attack.routine or index, attack.count * max(1, _mean(attack.damage))
        routines[key] = routines.get(key, 0) + dealt * faces / len(D20)
    powers = (
        _mean(power.damage)
        for power in figure.stats.powers
        if power.damage and figure.used.count(power.name) != power.uses
    )
    return max([*routines.values(), *powers], default=0)


def _mean(dice: Dice) -> float:
    return sum(total * chance for total, chance in dice.chances().items())
