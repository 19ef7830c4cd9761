"""What the enemy is likely to cost the acting side, by where the acting figure ends its turn.

An enemy attacks someone whatever the figure does, most likely whoever is near and easy to hurt.
So a place is dangerous only as far as it offers a better target than there already is, and a
tough figure lowers the danger by standing in front.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.ai.veteran.stakes import Stakes
from game.ai.veteran.style import Style
from game.ai.veteran.survey import Survey
from game.ai.veteran.yard import Floats, Volley
from game.battle.figure import Figure
from game.board.nodes import Ints
from game.grid.cells import CELL_FEET

_MELEE_NEARNESS = 5.0
_SHOT_NEARNESS = 10.0
"""A target that is so many feet further off is about a third as likely to be picked."""
_IDLE = 1e-200


class Danger(NamedTuple):
    by_enemy: Floats
    """`[enemy, place]`: the loss beyond what there would be without the figure."""
    melee: Floats
    """By place: its own loss to blows."""
    shots: Floats
    """By place: its own loss to shots."""
    odds_of_a_blow: Floats
    """By place: how surely the likeliest enemy could strike there, whomever it would prefer."""


def danger(
    stakes: Stakes,
    survey: Survey,
    enemies: Sequence[Figure],
    allies: Sequence[Figure],
    style: Style,
) -> Danger:
    count, targets = len(survey.places), [stakes.me, *allies]
    who = np.maximum(np.arange(count + len(allies)) - count + 1, 0)
    blows, shots, walks, likely = np.zeros((4, len(enemies), len(who)))
    gaps = survey.gap.min(1).tolist()
    strike_feet = 0
    for row, enemy in enumerate(enemies):
        if not enemy.can_act:
            continue
        by_routine = list(zip(*(stakes.volleys(enemy, target) for target in targets), strict=True))
        for volleys in (volleys for volleys in by_routine if volleys[0].range):
            loss = _shots(stakes, survey, row, targets, volleys, who)
            np.maximum(shots[row], loss, out=shots[row])
        melee = [volleys for volleys in by_routine if not volleys[0].range]
        if melee and (reach := _reach(stakes, survey, row, enemy, gaps[row], style)):
            losses = [
                [v.most * stakes.rate(t.id, v.dice) for t, v in zip(targets, volleys, strict=True)]
                for volleys in melee
            ]
            blows[row] = np.array(list(map(max, zip(*losses, strict=True))))[who]
            walks[row], likely[row] = reach
            strike_feet = max(strike_feet, stakes.profiles[enemy.id].strike_feet)

    in_melee = blows * likely > shots
    loss = np.where(in_melee, blows * likely, shots)
    nearness = np.where(in_melee, walks / _MELEE_NEARNESS, survey.gap / _SHOT_NEARNESS)
    appeal = loss * np.exp(-np.minimum(nearness, 100))
    rivals = appeal[:, count:].sum(1, keepdims=True) + _IDLE
    otherwise = (appeal[:, count:] * loss[:, count:]).sum(1, keepdims=True) / rivals
    share = appeal[:, :count] / (appeal[:, :count] + rivals)
    own, in_melee = share * loss[:, :count], in_melee[:, :count]
    if strike_feet:
        attackers = (share * likely[:, :count] * in_melee).sum(0)
        if attackers.max() > 1:
            fit = np.minimum(attackers, np.maximum(survey.room(strike_feet), 1))
            mobbed = (1 + style.mob_fear * (fit - 1)) * fit / np.maximum(attackers, 1)
            own = np.where(in_melee & (attackers > 1), own * mobbed, own)
    melee_loss, total = (own * in_melee).sum(0), own.sum(0)
    # It can fall only once.
    mortal = np.minimum(1, stakes.worth(stakes.me.id) / np.maximum(total, _IDLE))
    by_enemy = own * mortal - share * otherwise
    odds = likely[:, :count].max(0, initial=0)
    return Danger(by_enemy, melee_loss * mortal, total - melee_loss, odds)


def _shots(
    stakes: Stakes, survey: Survey, row: int, targets: Sequence[Figure],
    volleys: Sequence[Volley], who: Ints,
) -> Floats:  # fmt: skip
    rates = [stakes.rate(t.id, v.dice) for t, v in zip(targets, volleys, strict=True)]
    tables = np.array([volley.full_damage for volley in volleys])
    damage = tables[who, survey.bands(volleys[0].range)[row], survey.cover_from_shooters[row]]
    loss: Floats = damage * np.array(rates)[who]
    return loss


def _reach(
    stakes: Stakes, survey: Survey, row: int, enemy: Figure, nearest: float, style: Style
) -> tuple[Floats, Floats] | None:
    """Its walk to each column, and how surely it could strike there. None if it is far off."""
    house, speed = stakes.view.house, enemy.stats.speed * ("prone" not in enemy.conditions)
    strike = min(speed, stakes.profiles[enemy.id].strike_feet)
    charges = house.charge and survey.allows_charges and not stakes.shoots(enemy)
    furthest = speed * (house.charge_most if charges else 1)
    if survey.allows_charges and nearest > furthest + enemy.stats.reach + CELL_FEET:
        return None
    walks = survey.walks(row, furthest)
    likely = np.where(walks <= speed, style.contact_fear, 0.0)
    if charges:
        # A walk that is no longer than the straight distance is a clear run.
        likely[(walks >= speed * house.charge_least) & (walks < survey.gap[row])] = (
            style.charge_fear
        )
    likely[walks <= strike] = 1
    return np.minimum(walks, furthest), likely
