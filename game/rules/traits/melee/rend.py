"""Rend: tearing a foe that both claws have hit."""

import dataclasses
from collections.abc import Iterator

from msgspec.structs import replace

from game.battle.model.events import (
    TraitUsed,
)
from game.battle.model.figure import Figure
from game.battle.model.plans import AttackPlan
from game.battle.model.state import State
from game.battle.protocols.actions import Consequence
from game.battle.protocols.rule_set import Resolving
from game.rules.traits.melee.base import MeleeTrait
from game.rules.traits.trait import Mechanics


class Rend(MeleeTrait):
    key = "rend"
    example = "2d6+9, claw"
    meaning = "A second hit with its claws on one foe in a turn deals this damage too."
    needs, allows = ("damage",), ("attacks",)

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.terms = dataclasses.replace(
            self.terms, attacks=self.terms.attacks or ("claw", "talon")
        )

    def _is_its_claw(self, owner: Figure, plan: AttackPlan) -> bool:
        return owner.id == plan.attacker and self.terms.names(plan.attack)

    def planning_attack(self, state: State, owner: Figure, plan: AttackPlan) -> AttackPlan:
        if not (self._is_its_claw(owner, plan) and self.has_hit_once(owner, state, plan)):
            return plan
        more = (replace(each, type=each.type or self.key) for each in self.terms.damage)
        return replace(plan, extra=(*plan.extra, *more))

    def follow_ups(self, rules: Mechanics, state: State, plan: AttackPlan) -> Iterator[Consequence]:
        owner, struck = state.figures[plan.attacker], state.figures[plan.target]
        is_first = state.turn is not None and not state.turn.attacks and plan.attack.count > 1
        if is_first and self._is_its_claw(owner, plan):
            words = f"to rend it with the next {plan.attack.name}"
            yield Consequence(words, plan.chance("hit"), struck.id, None, self.terms.dice.mean)

    def after_hit(
        self, rules: Mechanics, state: State, owner: Figure, struck: Figure, plan: AttackPlan
    ) -> Resolving[State]:
        if self._is_its_claw(owner, plan):
            state, is_second = yield from self.count_hit(owner, state, plan)
            if is_second and struck.is_standing:
                state = yield TraitUsed(owner.id, "rends", struck.id)
        return state
