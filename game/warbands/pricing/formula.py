"""A figure's price from what it can do, in soldiers of the panel. Nothing better is cheaper."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache

from game.grid.cells import CELL_FEET, Feet
from game.warbands.pricing.capabilities import Blows, Capabilities, Spell
from game.warbands.pricing.panel import NUMBERS, OPPONENTS
from game.warbands.pricing.weights import Weights

_SOLDIERS_HARM, _SOLDIERS_ROUNDS = 4.0, 3.0
_OVERKILL = 0.05
"""What damage counts for once a hit is sure to fell, since there are always bigger foes."""
_LEAST_LOSS = 0.25
"""The hit points a round that anything is taken to lose, so that nothing lasts for ever."""
_CROWDS = 1.5, 1, 0.5, 0.25
"""How thickly each rank stands in an area."""
_NEAR, _FARTHEST, _LONGEST_REACH = 30, 150, 20
_USUAL_SPEED, _FASTEST, _QUICKEST = 30, 120, 20


def price(can: Capabilities, weights: Weights) -> float:
    pace = (min(can.speed, _FASTEST) + 2 * CELL_FEET) / (_USUAL_SPEED + 2 * CELL_FEET)
    quickness = max(-_QUICKEST, min(can.initiative, _QUICKEST))
    # Flight is worth most to one that need never come down.
    aloft = can.flies * (1 + _strikes_from_afar(can))
    fighting = math.pow(sum(_parts(can, weights)), weights.growth / weights.blend)
    fighting *= math.pow(pace, weights.speed) * math.exp(weights.initiative * quickness)
    fighting /= math.pow(can.span, weights.bulk)
    return weights.body + fighting * (1 + weights.flight * aloft)


def harms_share(can: Capabilities, weights: Weights) -> float:
    """Of its price. The rest is for its staying power."""
    offence, defence = _parts(can, weights)
    return offence / (offence + defence)


def _parts(can: Capabilities, weights: Weights) -> tuple[float, float]:
    offence = math.pow(harm(can, weights) / _SOLDIERS_HARM, weights.blend)
    defence = math.pow(staying_power(can, weights) / _SOLDIERS_ROUNDS, weights.blend)
    return weights.offence * offence, (1 - weights.offence) * defence


def _strikes_from_afar(can: Capabilities) -> bool:
    spells = (spell for spell in can.spells if spell.harm and spell.range >= _NEAR)
    return any(weapon.range for weapon in can.weapons) or any(spells)


@lru_cache(maxsize=4)
def _shares(ranks: float) -> list[float]:
    """What each opponent counts for."""
    shares = [each.share * ranks**each.rank for each in OPPONENTS]
    return [share / sum(shares) for share in shares]


def _felt(damage: float, hit_points: float) -> float:
    """What a hit counts for, since half of the last one is wasted on average."""
    useful = min(damage, 2 * hit_points)
    return useful / (1 + useful / hit_points / 2) + _OVERKILL * (damage - useful)


def staying_power(can: Capabilities, weights: Weights) -> float:
    """The rounds that it lasts against one soldier's worth of the panel."""
    hit_points = can.hit_points + weights.regeneration * can.regains
    lost = _LEAST_LOSS
    for share, each, blows in zip(_shares(weights.ranks), OPPONENTS, can.blows_taken, strict=True):
        lost += share * NUMBERS[each.rank] * sum(p * _felt(hit, hit_points) for p, hit in blows)
    lost = lost / hit_points + weights.magic * can.lost_to_magic
    return (1 - weights.morale * can.flees) / lost


def harm(can: Capabilities, weights: Weights) -> float:
    """The hit points a round that it takes from the panel, or saves its friends."""
    shares = enumerate(_shares(weights.ranks))
    dealt = sum(share * _harm_to(nth, can, weights) for nth, share in shares)
    return dealt * (1 + weights.tricks * math.sqrt(can.tricks))


def _harm_to(nth: int, can: Capabilities, weights: Weights) -> float:
    """It spends its best powers first, and then falls back on its weapons."""
    close = far = 0.0
    for weapon in can.weapons:
        dealt = _round_of(weapon.blows[nth], OPPONENTS[nth].stats.hp, weights)
        cells = min(weapon.reach, _LONGEST_REACH) / CELL_FEET
        ease = weights.shots if weapon.range else math.pow(1 + weights.reach, cells - 1)
        close, far = max(close, dealt * ease), max(far, dealt * _head_start(weapon.range, weights))
    uses = [(_use_of(spell, nth, weights), spell) for spell in can.spells]
    free = (_spread([use], 0, weights) for use in uses if use[1].is_free)
    return sum(free) + _spread([use for use in uses if not use[1].is_free], close + far, weights)


def _round_of(blows: Blows, hit_points: int, weights: Weights) -> float:
    dealt = [chance * _felt(damage, hit_points) for chance, damage in blows] or [0]
    return max(dealt) + weights.later_blows * (sum(dealt) - max(dealt))


def _head_start(feet: Feet, weights: Weights) -> float:
    return weights.range * math.log2(1 + min(feet, _FARTHEST) / _NEAR) / 2


def _use_of(spell: Spell, nth: int, weights: Weights) -> float:
    worth = weights.support * spell.support * (1 + weights.area * spell.others)
    if spell.harm:
        (damage, effects), target = spell.harm[nth], OPPONENTS[nth]
        dealt = damage + weights.control * effects
        dealt -= (1 - _OVERKILL) * max(0, dealt - target.stats.hp)
        dealt *= 1 + weights.area * spell.others * _CROWDS[target.rank]
        worth += weights.spells * dealt * (1 + _head_start(spell.range, weights))
    return worth


def _spread(uses: Iterable[tuple[float, Spell]], otherwise: float, weights: Weights) -> float:
    """A turn's worth on average, where earlier turns count for more."""
    total, to_come = 0.0, 1.0
    for worth, turns in _best_first(uses):
        if worth > otherwise:
            left = to_come * math.pow(weights.later_turns, turns)
            total, to_come = total + worth * (to_come - left), left
    return total + otherwise * to_come


def _best_first(uses: Iterable[tuple[float, Spell]]) -> Iterator[tuple[float, float]]:
    spent: set[int] = set()
    for worth, spell in sorted(uses, key=lambda use: -use[0]):
        if spell.pool not in spent:
            spent.add(spell.pool)
            yield worth, spell.uses
