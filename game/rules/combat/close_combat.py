"""What a rule set gives the rules of close combat that all rule sets share."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

from msgspec.structs import replace

from game.battle.model.commands import Command, Refusal
from game.battle.model.events import Tallied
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
from game.rules.traits.melee.hold_attack import HoldAttack
from game.rules.traits.melee.rake import RAKED_AFLOAT, Rake
from game.rules.traits.registry import traits_of

Settle: TypeAlias = Callable[[State, State], Resolving[State]]
Rakes: TypeAlias = tuple[type[Rake], ...]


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
        if isinstance(plan, Refusal):
            return []
        rakes = self.rakes(state, target) if _rakes_afloat(state, command) else ()
        return [*self.follow_ups(state, plan), *map(further_blow, rakes)]

    def rakes(
        self, state: State, target: Figure, kinds: Rakes = (Rake,), by: Figure | None = None
    ) -> Iterator[AttackPlan]:
        """Attacks that no hold hinders, which are the acting figure's unless another is given."""
        figure, turn = by or state.current()[0], state.current()[1]
        for rake in filter(None, (kind.of(figure) for kind in kinds)):
            claws = rake.claws(figure)
            raker = replace(figure, stats=replace(figure.stats, attacks=(claws,)))
            state = replace(state, turn=replace(turn, attacks=()))
            if isinstance(plan := self.plan_attack(state, raker, target, 0, ""), AttackPlan):
                kept = tuple(
                    m for m in plan.modifiers if m.rule not in (holds.GRAPPLING, holds.GRAPPLED)
                )
                yield from [replace(plan, modifiers=kept)] * claws.count

    def rake(
        self, state: State, target: Figure, kinds: Rakes = (Rake,), by: Figure | None = None
    ) -> Resolving[State]:
        for plan in self.rakes(state, state.figures[target.id], kinds, by):
            if state.figures[plan.attacker].can_act and state.figures[target.id].is_standing:
                state = yield from self.roll_attack(state, plan)
        return state

    def further_attacks(self, before: State, state: State, command: Command) -> Resolving[State]:
        """After a command: a swimmer's rakes, and the bite or sting of one that has taken hold."""
        if not (before.turn and state.turn):
            return state
        if isinstance(command, Strike) and _rakes_afloat(before, command):
            key, target = before.turn.figure, state.figures[command.target]
            state = yield Tallied(key, RAKED_AFLOAT, state.round)
            state = yield from self.rake(state, target, by=state.figures[key])
        for holder, victim in holds.holds_in(state) if state.figures is not before.figures else ():
            then = before.figures.get(holder.id)
            if then and HoldAttack.of(holder) and not holds.has_hold_of(then, victim):
                state = yield from self.rake(state, victim, (HoldAttack,), holder)
        return state


def _rakes_afloat(state: State, command: Strike) -> bool:
    figure, _ = state.current()
    rake = Rake.of(figure) if figure.afloat else None
    return bool(rake and rake.is_due_afloat(state, figure, figure.stats.attacks[command.attack]))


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
