"""The opposed check, for a trip, a grapple or a bull rush."""

from typing import NamedTuple

from game.battle.model.dice import Dice
from game.battle.model.events import Checked
from game.battle.model.figure import Figure
from game.battle.model.plans import D20, CheckPlan
from game.battle.model.questions import Roll, Rolled
from game.battle.model.state import State
from game.battle.protocols.contests import Aim, Attempt
from game.battle.protocols.rule_set import Resolving
from game.rules.combat.ability_scores import current_stats
from game.rules.combat.effects import check_bonus
from game.rules.d20.characters import d20_stats, modifier
from game.rules.traits.melee.entries import SIZES
from game.rules.traits.melee.feats import ImprovedBullRush, ImprovedGrapple, ImprovedTrip
from game.rules.traits.melee.stability import footing
from game.rules.traits.trait import Flag

_FOR_EACH_SIZE = _FOR_A_FEAT = 4
_WORDS: dict[Aim, tuple[str, str]] = {
    "hold": ("wrestles with", "grapple check to resist"),
    "escape": ("struggles to get free of", "grapple check to hold on"),
    "trip": ("pits its Strength to trip", "Strength or Dexterity to keep its feet"),
    "push": ("pits its Strength to push back", "Strength to stand its ground"),
}


def calls_totals(figure: Figure) -> bool:
    return any(attack.called for attack in figure.stats.attacks)


def roll_for(figure: Figure, bonus: int, what: str, needs: int | None = None) -> Roll:
    dice, prompt = Dice((20,), bonus), f"{figure.name}: {what}"
    return Roll("check", figure.side, dice, prompt, figure.id, needs, calls_totals(figure))


def _bulk(figure: Figure) -> int:
    return _FOR_EACH_SIZE * (SIZES.index(figure.stats.size) - SIZES.index("medium"))


def _might(figure: Figure, feat: type[Flag] | None = None) -> int:
    trained = feat is not None and feat.key in figure.stats.traits
    return modifier(current_stats(figure), "str") + _bulk(figure) + _FOR_A_FEAT * trained


def grapple_bonus(figure: Figure) -> int:
    if figure.stats.grapple is not None:
        change = modifier(current_stats(figure), "str") - modifier(figure.stats, "str")
        return figure.stats.grapple + change
    return d20_stats(figure.stats).base_attack + _might(figure, ImprovedGrapple)


class Opposed(NamedTuple):
    """The higher bonus wins a tie, and otherwise the one who resists."""

    attempt: Attempt
    bonus: int
    resisting: int

    def _plan(self, against: int) -> CheckPlan:
        aim, actor, other, _ = self.attempt
        title, needs = f"{_WORDS[aim][0]} {other.name}", against + (self.bonus <= self.resisting)
        return CheckPlan(actor.id, title, f"against {against}", needs, bonus=self.bonus)

    @property
    def chance(self) -> float:
        return sum(self._plan(face + self.resisting).chance for face in D20) / len(D20)

    def roll(self, state: State) -> Resolving[tuple[State, int | None]]:
        aim, actor, other, _ = self.attempt
        against = (yield roll_for(other, self.resisting, _WORDS[aim][1])).total
        plan = self._plan(against)
        roll = yield roll_for(actor, self.bonus, plan.title, plan.needs)
        state = yield Checked(plan, roll, won := plan.succeeds(roll), None)
        margin = roll.total - against if isinstance(roll, Rolled) else 0
        return state, margin if won else None


def opposed(state: State, attempt: Attempt) -> Opposed:
    aim, actor, other, given = attempt
    if aim == "trip":
        balance = max(_might(other), modifier(current_stats(other), "dex") + _bulk(other))
        bonus, resisting = _might(actor, ImprovedTrip), balance
    elif aim == "push":
        bonus, resisting = _might(actor, ImprovedBullRush), _might(other)
    else:
        bonus, resisting = grapple_bonus(actor), grapple_bonus(other)
    resisting += footing(other, aim)
    bonus = bonus if given is None else given
    return Opposed(attempt, bonus + check_bonus(actor), resisting + check_bonus(other))
