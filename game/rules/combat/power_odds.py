"""What a planned power is likely to do to each figure that it catches."""

from collections import defaultdict
from collections.abc import Iterator
from math import prod
from typing import NamedTuple

from game.battle.model.dice import Dice
from game.battle.model.figure import Figure
from game.battle.model.plans import D20, PowerPlan, TurningPlan
from game.battle.model.powers import Power
from game.battle.model.state import State
from game.battle.protocols.rule_set import RuleSet
from game.rules.combat.befalling import LEAST_AMOUNT, damage_taken, follows, healing_taken, touches
from game.rules.traits.damage import chance_to_ignore


class Prospect(NamedTuple):
    figure: Figure
    immune: bool = False
    saves: float | None = None
    """If the power touches it. None if it gets no save."""
    damage: float = 0
    """On average."""
    falls: float = 0
    healing: float = 0
    touched: float = 1
    """The chance of getting past a touch attack, spell resistance or a turning check."""
    effects: tuple[tuple[Power, float], ...] = ()
    """Each part of the power that has an effect, with the chance that the effect is given."""

    @property
    def full_effect(self) -> float:
        return self.touched * (1 - (self.saves or 0))


def prospects(rules: RuleSet, state: State, plan: PowerPlan) -> list[Prospect]:
    return [_prospect(rules, state, plan, state.figures[key]) for key in plan.targets]


def _prospect(rules: RuleSet, state: State, plan: PowerPlan, figure: Figure) -> Prospect:
    parts = list(_touching(plan, figure))
    if not parts:
        return Prospect(figure, immune=True)
    if plan.power.turns:
        return _turning(plan.power, plan.turning, figure)
    touched = prod(each.check.chance for each in plan.hurdles if each.target == figure.id)
    saves, enough = parts[0][1], rules.hit_points_to_fall(state, figure)
    damage = falls = healing = 0.0
    effects = defaultdict[Power, float](float)
    for saved, share in ((False, 1 - (saves or 0)), (True, saves or 0)):
        harms, survives, share = {0: 1.0}, 1.0, share * touched
        for index, (power, its_saves) in enumerate(parts):
            fails = 1 - (its_saves or 0) if index else float(not saved)
            if not share or not follows(power, saved):
                continue
            if power.damage:
                harms = _added(harms, figure, power, fails)
            for amount, chance in amount_chances(power.healing):
                healing += share * fails * chance * healing_taken(figure, amount)
            if power.effect and power.effect.kills:
                survives *= 1 - fails
            elif power.effect:
                effects[power] += share * fails
        felled = sum(chance for harm, chance in harms.items() if harm >= enough)
        damage += share * sum(harm * chance for harm, chance in harms.items())
        falls += share * (1 - (1 - felled) * survives) * figure.is_standing
    return Prospect(figure, False, saves, damage, falls, healing, touched, tuple(effects.items()))


def _touching(plan: PowerPlan, figure: Figure) -> Iterator[tuple[Power, float | None]]:
    """The parts that it is not immune to, each with its chance to save."""
    for part in (plan, *plan.then):
        if touches(part, figure.id) and (touches(plan, figure.id) or not part.power.only_if):
            yield part.power, next((s.chance for s in part.saves if s.figure == figure.id), None)


def _added(harms: dict[int, float], figure: Figure, power: Power, fails: float) -> dict[int, float]:
    added = defaultdict[int, float](float)
    ignored = chance_to_ignore(figure, power) / 100
    for before, so_far in harms.items():
        added[before] += so_far * ignored
    ways = [(saved, share) for saved, share in ((False, fails), (True, 1 - fails)) if share]
    for total, chance in amount_chances(power.damage):
        for saved, share in ways:
            taken = damage_taken(figure, power, total, saved)
            for before, so_far in harms.items():
                added[before + taken] += so_far * chance * share * (1 - ignored)
    return added


def _turning(power: Power, plan: TurningPlan | None, figure: Figure) -> Prospect:
    own = next((each for each in plan.undead if each.figure == figure.id), None) if plan else None
    if plan is None or own is None:
        return Prospect(figure, touched=0)
    chance = sum(
        share / len(D20)
        for face in D20
        if face + plan.check.bonus >= own.needs
        for amount, share in plan.amount.chances().items()
        if own in plan.turned(face + plan.check.bonus, amount)
    )
    if own.destroyed:
        return Prospect(figure, falls=chance, touched=chance)
    return Prospect(figure, touched=chance, effects=((power, chance),))


def amount_chances(dice: Dice | None) -> list[tuple[int, float]]:
    """What a power's damage or healing may come to, with the chance of each."""
    return [(max(LEAST_AMOUNT, n), p) for n, p in dice.chances().items()] if dice else []
