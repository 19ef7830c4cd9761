"""Incorporeal: only magic harms it, and half of that passes through."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.battle.model.figure import Figure
from game.battle.model.plans import AttackPlan, Modifier
from game.battle.model.state import State
from game.rules.traits.damage_types import types_of
from game.rules.traits.trait import Flag

_GHOST_TOUCH = "ghost touch"
_SURE = frozenset({_GHOST_TOUCH, "force", "positive", "negative"})
_PASSES_THROUGH = 50


class Incorporeal(Flag):
    key = "incorporeal"
    meaning = (
        "Only magic weapons and powers harm it, and half the time they pass through, unless they "
        "are force, positive, negative or ghost touch. It cannot be grappled, tripped or pushed."
    )

    def ignores(self, types: frozenset[str]) -> int:
        """The percentage of the time."""
        return _PASSES_THROUGH if _SURE.isdisjoint(types) else 0

    def taking_damage(self, types: frozenset[str], *, weapon: bool) -> Iterator[Modifier]:
        if "magic" not in types and _SURE.isdisjoint(types):
            yield Modifier("incorporeal body", 0, "taken", percent=0)

    def planning_attack(self, state: State, owner: Figure, plan: AttackPlan) -> AttackPlan:
        """Its own attacks always reach others of its kind."""
        if owner.id == plan.attacker:
            return replace(plan, counts_as=(*plan.counts_as, _GHOST_TOUCH))
        ignored = self.ignores(types_of(plan.attack, plan.counts_as))
        return replace(plan, miss_chance=max(plan.miss_chance, ignored))
