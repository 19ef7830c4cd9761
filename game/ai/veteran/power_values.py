"""What a power costs a figure that it catches, in hit points. A gain is negative."""

import math

from game.ai.veteran.figure_values import FigureValues
from game.battle.model.conditions import Condition
from game.battle.model.effects import Effect
from game.battle.model.figure import Figure
from game.battle.model.powers import Power
from game.grid.cells import CELL_FEET
from game.rules.combat.power_odds import Prospect
from game.rules.odds.harm import MOST_ROUNDS, rounds_of, sapped
from game.rules.odds.table import WILL_HEAL
from game.rules.spaces.registry import space_of
from game.rules.traits.damage import defences
from game.rules.traits.damage_types import types_of
from game.rules.traits.defences.regeneration import regenerates, will_heal

_SCRATCHED = 0.3
_KEPT_AWAY: dict[Condition | None, float] = {
    "frightened": 1, "captivated": 1, "charmed": 0.8, "nauseated": 0.9, "stuck": 0.6,
    "repelled": 1,
}  # fmt: skip


def rough_loss(values: FigureValues, user: Figure, index: int, figure: Figure) -> float:
    """To one of the user's powers, wherever the two stand."""
    power, is_friend = user.stats.powers[index], figure.side == user.side
    if power.affects != "all" and is_friend != (power.affects == "allies"):
        return 0
    odds = values.profiles[user.id].prospect(
        index, values.profiles[figure.id], figure.hp, figure.status, is_friend
    )
    return loss(values, odds._replace(figure=figure), power) if odds else 0


def loss(values: FigureValues, prospect: Prospect, power: Power) -> float:
    figure, key, damage = prospect.figure, prospect.figure.id, prospect.damage
    if not figure.is_standing:
        # The fallen are not to be finished off, least of all by a friend.
        friend = figure.side == values.me.side
        return damage * friend - values.worth(key, prospect.healing) * friend
    if damage and regenerates(figure) and will_heal(defences(figure, types_of(power))):
        damage *= WILL_HEAL
    whole = values.worth(key)
    left = values.worth(key, -min(damage, values.toughness[key] - 1))
    healed = values.worth(key, prospect.healing) - whole
    # Healing keeps, so it is for those in real danger.
    healed *= 1 if figure.hp * 2 <= figure.stats.hp else _SCRATCHED
    lost = whole - (1 - prospect.falls) * left - healed
    if damage:
        lost -= (1 - prospect.falls) * values.waking(figure)
    for part, chance in prospect.effects if figure.can_act else ():
        if (effect := part.effect) and not figure.effect(effect.name):
            hindered = _loss(values, figure, effect, _rounds_felt(values, figure, part, effect))
            lost += chance * (1 - prospect.falls) * min(hindered, whole)
    return lost


def _rounds_felt(values: FigureValues, figure: Figure, power: Power, effect: Effect) -> float:
    """Those spent walking up to the fight are wasted, so a boon waits and a hold is worth less."""
    if not power.duration or power.duration.mean > 2 * MOST_ROUNDS:
        return MOST_ROUNDS * (effect.is_harmful or _turns_away(values, figure) <= MOST_ROUNDS)
    away = _turns_away(values, figure)
    if effect.is_harmful:
        return max(rounds_of(power) - away / 2, rounds_of(power) / 2)
    return rounds_of(power) * (power.duration.mean - away >= rounds_of(power))


def _turns_away(values: FigureValues, figure: Figure) -> float:
    """Before it could attack."""
    space, enemies = space_of(values.view), values.view.enemies_of(figure)
    gap = min((space.feet_between(figure, enemy) for enemy in enemies), default=math.inf)
    if values.shoots(figure) and enemies:
        return 0
    short = gap - figure.stats.reach - values.profiles[figure.id].strike_feet
    return max(0, short) / max(CELL_FEET, figure.speed)


def _loss(values: FigureValues, figure: Figure, effect: Effect, rounds: float) -> float:
    """Where a condition keeps it from the fight, that is a share of what a stun would cost."""
    share = _KEPT_AWAY.get(effect.condition, 0)
    if effect.condition == "stuck" and _can_strike(values, figure):
        share = 0
    lost = values.loss_to(figure, effect, rounds)
    lost += values.loss_of(figure.id, sapped(figure, effect))
    if not share:
        return lost
    return max(lost, share * values.loss_to(figure, Effect("", "stunned"), rounds))


def _can_strike(values: FigureValues, figure: Figure) -> bool:
    in_reach = space_of(values.view).enemies_in_reach(figure, figure.stats.reach)
    return bool(in_reach) or values.shoots(figure)
