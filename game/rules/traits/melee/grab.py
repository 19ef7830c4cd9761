"""Improved grab: a hit starts a grapple."""

from collections.abc import Iterator

from game.battle.model.events import (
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
from game.rules.traits.melee import holds
from game.rules.traits.melee.base import MeleeTrait, mean_of
from game.rules.traits.melee.constrict import constrict, crushing
from game.rules.traits.trait import Mechanics


class Grab(MeleeTrait):
    key = "grab"
    example = "claw or bite, up to large"
    meaning = "A hit lets it try for a hold at once, on anyone smaller unless a size is given."
    needs, allows = (), ("attacks", "size")

    def weapon(self, owner: Figure) -> Attack | None:
        """The one that it holds with."""
        return next(filter(self.terms.names, owner.stats.attacks), None)

    def _may_grab(self, owner: Figure, struck: Figure, attack: Attack) -> bool:
        is_free = holds.prey_of(owner) is None and not holds.are_locked(owner, struck)
        able = owner.can_act and struck.is_standing and bodies.is_solid(struck.stats)
        return is_free and able and self.terms.names(attack) and self.can_take(owner, struck)

    def follow_ups(self, rules: Mechanics, state: State, plan: AttackPlan) -> Iterator[Consequence]:
        owner, struck = state.figures[plan.attacker], state.figures[plan.target]
        is_enough = not self.terms.both or self.has_hit_once(owner, state, plan)
        if is_enough and self._may_grab(owner, struck, plan.attack):
            chance = rules.contest(state, Attempt("hold", owner, struck)).chance
            damage = sum(map(mean_of, crushing(owner)))
            yield Consequence("to grab it", chance, struck.id, holds.grappled_by(owner), damage)

    def after_hit(
        self, rules: Mechanics, state: State, owner: Figure, struck: Figure, plan: AttackPlan
    ) -> Resolving[State]:
        if not self._may_grab(owner, struck, plan.attack):
            return state
        if self.terms.both:
            state, is_second = yield from self.count_hit(owner, state, plan)
            if not is_second:
                return state
        state, margin = yield from rules.contest(state, Attempt("hold", owner, struck)).roll(state)
        if margin is None:
            return state
        state = yield TraitUsed(owner.id, "grabs", struck.id)
        state = yield from holds.take_hold(state, owner, struck)
        return (yield from constrict(rules, state, owner, struck))
