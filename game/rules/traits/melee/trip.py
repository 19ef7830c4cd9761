"""A free trip after a hit, as a wolf has."""

from collections.abc import Iterator

from game.battle.model.effects import Effect
from game.battle.model.events import (
    ConditionSet,
    TraitUsed,
)
from game.battle.model.figure import Figure
from game.battle.model.plans import AttackPlan
from game.battle.model.state import State
from game.battle.model.stats import Attack
from game.battle.protocols.actions import Consequence
from game.battle.protocols.contests import Attempt
from game.battle.protocols.rule_set import Resolving
from game.rules.traits import bodies
from game.rules.traits.melee.base import MeleeTrait, sizes_above
from game.rules.traits.trait import Mechanics

PRONE = Effect("prone", "prone")


class FreeTrip(MeleeTrait):
    key = "trip"
    example = "bite, +1"
    meaning = "A hit lets it try to trip at once, at no risk."
    needs, allows = (), ("attacks", "bonus")

    def _attempt(self, owner: Figure, struck: Figure, attack: Attack) -> Attempt | None:
        able = owner.can_act and self.terms.names(attack) and can_be_thrown(owner, struck)
        return Attempt("trip", owner, struck, self.terms.bonus) if able else None

    def follow_ups(self, rules: Mechanics, state: State, plan: AttackPlan) -> Iterator[Consequence]:
        owner, struck = state.figures[plan.attacker], state.figures[plan.target]
        if attempt := self._attempt(owner, struck, plan.attack):
            yield Consequence("to trip it", rules.contest(state, attempt).chance, struck.id, PRONE)

    def after_hit(
        self, rules: Mechanics, state: State, owner: Figure, struck: Figure, plan: AttackPlan
    ) -> Resolving[State]:
        if attempt := self._attempt(owner, struck, plan.attack):
            state, _ = yield from throw(rules, state, attempt)
        return state


def can_be_thrown(by: Figure, figure: Figure) -> bool:
    is_upright = figure.is_standing and figure.can("walk") and bodies.is_solid(figure.stats)
    return is_upright and not figure.height and sizes_above(figure, by) <= 1


def throw(rules: Mechanics, state: State, attempt: Attempt) -> Resolving[tuple[State, bool]]:
    state, margin = yield from rules.contest(state, attempt).roll(state)
    if margin is not None:
        yield TraitUsed(attempt.actor.id, "trips", attempt.other.id)
        state = yield ConditionSet(attempt.other.id, "prone", True)
    return state, margin is not None
