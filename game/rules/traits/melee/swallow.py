"""Swallow whole: a victim that is held goes down the gullet."""

from typing import ClassVar

from msgspec.structs import replace

from game.battle.model.events import (
    Tallied,
    TraitUsed,
)
from game.battle.model.figure import Figure
from game.battle.model.plans import AttackPlan
from game.battle.model.state import State
from game.battle.model.stats import Attack
from game.battle.protocols.rule_set import Resolving
from game.rules.traits.melee import holds
from game.rules.traits.melee.base import MeleeTrait
from game.rules.traits.trait import Mechanics

_BARE_AC, _USUAL_HP = 10, 25


class Digesting(MeleeTrait):
    """A trait that hurts those inside its owner each round."""

    state_name: ClassVar[str]
    """Of the effect on them."""

    def digestion(self) -> list[Attack]:
        return [self.harm(f"being {self.state_name}")] if self.terms.damage else []

    def starting_turn(self, rules: Mechanics, state: State, owner: Figure) -> Resolving[State]:
        for holder, victim in holds.holds_in(state):
            if holder.id == owner.id and owner.is_standing and victim.effect(self.state_name):
                for harm in self.digestion() if victim.is_living else ():
                    state = yield TraitUsed(owner.id, "digests", victim.id)
                    state = yield from rules.wound(state, harm, owner, [victim])
        return state


class Swallow(Digesting):
    key = "swallow"
    example = "2d8+8 plus 8 acid, up to medium, AC 12, 25 hp"
    meaning = "It swallows one that it holds, who is hurt each round until it cuts its way out."
    allows = ("damage", "size", "ac", "hp")
    state_name = holds.SWALLOWED

    def planning_attack(self, state: State, owner: Figure, plan: AttackPlan) -> AttackPlan:
        attacker = state.figures.get(plan.attacker)
        if attacker is None or holds.swallower_of(attacker) != owner.id:
            return plan
        ac = (_BARE_AC + owner.stats.ac) // 2 if self.terms.ac is None else self.terms.ac
        modifiers = tuple(each for each in plan.modifiers if each.to != "ac")
        return replace(plan, base_ac=ac, modifiers=modifiers)

    def after_a_command(
        self, rules: Mechanics, before: State, state: State, owner: Figure
    ) -> Resolving[State]:
        """Counts what the one inside has cut."""
        cutter, cut = before.acting, before.figures[owner.id].hp - owner.hp
        if cutter is None or cut <= 0 or holds.swallower_of(cutter) != owner.id:
            return state
        if state.turn is None or len(state.turn.attacks) <= len(before.current()[1].attacks):
            return state
        cut += owner.tallies.get(name := f"cut by {cutter.id}", 0)
        is_out = cut >= (self.terms.hp or _USUAL_HP)
        state = yield Tallied(owner.id, name, 0 if is_out else cut)
        if is_out and owner.is_standing:
            yield TraitUsed(cutter.id, "cuts its way out of", owner.id)
            state = yield from holds.release(state, owner, cutter)
        return state
