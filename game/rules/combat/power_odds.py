"""What a planned power is likely to do to each figure that it catches."""

from typing import NamedTuple

from game.battle.model.dice import Dice
from game.battle.model.figure import Figure
from game.battle.model.plans import PowerPlan
from game.battle.model.state import State
from game.battle.protocols.rule_set import RuleSet
from game.rules.combat.powers import LEAST_AMOUNT, damage_taken, healing_taken
from game.rules.traits.damage import chance_to_ignore


class Prospect(NamedTuple):
    figure: Figure
    immune: bool = False
    saves: float | None = None
    """None if it gets no save."""
    damage: float = 0
    """On average."""
    falls: float = 0
    healing: float = 0


def prospects(rules: RuleSet, state: State, plan: PowerPlan) -> list[Prospect]:
    return [_prospect(rules, state, plan, state.figures[key]) for key in plan.targets]


def _prospect(rules: RuleSet, state: State, plan: PowerPlan, figure: Figure) -> Prospect:
    if figure.id in plan.immune:
        return Prospect(figure, immune=True)
    power = plan.power
    saves = next((save.chance for save in plan.saves if save.figure == figure.id), None)
    fails = 1 - (saves or 0)
    touches = 1 - chance_to_ignore(figure, power) / 100
    harms = [
        (damage_taken(figure, power, total, saved), chance * share * touches)
        for total, chance in amount_chances(power.damage)
        for saved, share in ((False, fails), (True, 1 - fails))
    ]
    enough = rules.hit_points_to_fall(state, figure)
    return Prospect(
        figure,
        saves=saves,
        damage=sum(harm * chance for harm, chance in harms),
        falls=sum(chance for harm, chance in harms if harm >= enough and figure.is_standing),
        healing=fails * sum(healing_taken(figure, n) * p for n, p in amount_chances(power.healing)),
    )


def amount_chances(dice: Dice | None) -> list[tuple[int, float]]:
    """What a power's damage or healing may come to, with the chance of each."""
    return [(max(LEAST_AMOUNT, n), p) for n, p in dice.chances().items()] if dice else []
