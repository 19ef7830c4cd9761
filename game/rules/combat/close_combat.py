"""What a rule set gives the rules of close combat that all rule sets share."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

from msgspec.structs import replace

from game.battle.model.commands import Refusal
from game.battle.model.figure import Figure
from game.battle.model.plans import AttackPlan
from game.battle.model.state import State
from game.battle.protocols.actions import Consequence
from game.battle.protocols.rule_set import Resolving
from game.rules.combat.blows import PlanAttack
from game.rules.combat.powers import PowerRules
from game.rules.commands import Strike
from game.rules.traits.melee import holds
from game.rules.traits.melee.base import MeleeTrait
from game.rules.traits.melee.rake import Rake
from game.rules.traits.registry import traits_of

Settle: TypeAlias = Callable[[State, State], Resolving[State]]


@dataclass(frozen=True)
class CloseCombat:
    powers: PowerRules
    plan_attack: PlanAttack
    roll_attack: Callable[[State, AttackPlan], Resolving[State]]
    no_action_left: Callable[[State], Refusal | None]
    """For a deed that takes the place of attacking."""
    cost: str
    """Of such a deed."""
    strength: Callable[[State, Figure], int]
    """A figure's modifier."""

    def follow_ups(self, state: State, plan: AttackPlan) -> list[Consequence]:
        """What the attacker's traits may add to it."""
        return [
            each._replace(chance=each.chance * plan.chance("hit"))
            for trait in traits_of(state.figures[plan.attacker].stats)
            if isinstance(trait, MeleeTrait)
            for each in trait.follow_ups(self.powers, state, plan)
        ]

    def after_a_strike(self, state: State, command: Strike) -> list[Consequence]:
        figure, target = state.current()[0], state.figures[command.target]
        plan = self.plan_attack(state, figure, target, command.attack, "")
        return [] if isinstance(plan, Refusal) else self.follow_ups(state, plan)

    def rakes(self, state: State, target: Figure) -> Iterator[AttackPlan]:
        """The acting figure's, which no hold hinders."""
        figure, turn = state.current()
        if rake := Rake.of(figure):
            claws = rake.claws(figure)
            raker = replace(figure, stats=replace(figure.stats, attacks=(claws,)))
            state = replace(state, turn=replace(turn, attacks=()))
            if isinstance(plan := self.plan_attack(state, raker, target, 0, ""), AttackPlan):
                kept = tuple(
                    m for m in plan.modifiers if m.rule not in (holds.GRAPPLING, holds.GRAPPLED)
                )
                yield from [replace(plan, modifiers=kept)] * claws.count

    def rake(self, state: State, target: Figure) -> Resolving[State]:
        for plan in self.rakes(state, state.figures[target.id]):
            if state.figures[plan.attacker].can_act and state.figures[target.id].is_standing:
                state = yield from self.roll_attack(state, plan)
        return state


def settling_holds(settle: Settle) -> Settle:
    """Holds are brought up to date before the turn passes on, and again for what that brings."""

    def settle_all(before: State, state: State) -> Resolving[State]:
        mended = yield from holds.settle(before, state)
        state = yield from settle(before, mended)
        return (yield from holds.settle(mended, state)) if state.turn else state

    return settle_all


def further_blow(plan: AttackPlan) -> Consequence:
    words = f"to hit with its {plan.attack.name} too"
    return Consequence(words, plan.chance("hit"), plan.target, None, plan.mean_damage)
