"""What a poison, a drain or a gaze is likely to do to a figure, as so many hit points."""

from msgspec.structs import replace

from game.battle.model.conditions import FORBIDDING, Deed
from game.battle.model.effects import Effect
from game.battle.model.figure import Figure
from game.battle.model.plans import AttackPlan, PowerPlan
from game.battle.model.powers import Power
from game.battle.model.state import State
from game.battle.protocols.rule_set import RuleSet
from game.rules.combat.power_odds import Prospect, prospects
from game.rules.combat.powers import Improvise

MOST_ROUNDS = 3.5
"""Few fights leave a figure standing for longer."""
_FORBIDDEN: dict[Deed, float] = {"defend": 0.8, "act": 0.6, "attack": 0.5, "see": 0.4}
_HINDERED = 0.15
"""The shares of a figure that are lost to a condition that lasts the fight."""
_LESSER_SCORE = 0.6
"""What any other score counts for beside Constitution, without which it dies."""


def rounds_of(power: Power) -> float:
    return min(power.duration.mean, MOST_ROUNDS) if power.duration else MOST_ROUNDS


def sapped(figure: Figure, effect: Effect) -> float:
    """By the share of its scores and levels that it loses."""
    stats, share = figure.stats, 0.0
    if "ability damage" not in stats.immunities:
        for key, dice in (*effect.ability_damage, *effect.ability_drain):
            share += dice.mean / max(1, stats.score(key)) * (1 if key == "con" else _LESSER_SCORE)
    if "energy drain" not in stats.immunities:
        share += effect.levels / max(1, stats.level)
    return min(1, share) * stats.hp


def _hampered(figure: Figure, effect: Effect) -> float:
    """For the rest of the fight."""
    if effect.condition is None:
        return _HINDERED * figure.stats.hp * (min(effect.attack, effect.damage, effect.ac) < 0)
    if effect.condition in figure.conditions:
        return 0
    shares = (share for deed, share in _FORBIDDEN.items() if effect.condition in FORBIDDING[deed])
    return next(shares, _HINDERED) * figure.stats.hp


def likely_harm(rules: RuleSet, state: State, power: Power, user: Figure, victim: Figure) -> float:
    """Of a power that befalls it without being used, with its save and immunities counted."""
    # What is improvised has no user, whose level the save would be made against.
    power = replace(power, level=user.stats.level) if power.level is None else power
    plan = rules.plan_power(state, Improvise(power, target=victim.id))
    if not isinstance(plan, PowerPlan):
        return 0
    [odds] = prospects(rules, state, plan)
    return harm_of(odds)


def harm_of(odds: Prospect) -> float:
    """A power's damage and effects together."""
    harm, victim = odds.damage, odds.figure
    for part, chance in odds.effects:
        if (effect := part.effect) and effect.is_harmful:
            lasting = _hampered(victim, effect) * rounds_of(part) / MOST_ROUNDS
            harm += chance * (lasting + sapped(victim, effect))
    return max(min(harm, victim.stats.hp), odds.falls * victim.stats.hp)


def carried(rules: RuleSet, state: State, plan: AttackPlan) -> float:
    """What one hit does beyond its damage."""
    if plan.attack.power is None:
        return 0
    user, victim = state.figures[plan.attacker], state.figures[plan.target]
    return likely_harm(rules, state, plan.attack.power, user, victim)
