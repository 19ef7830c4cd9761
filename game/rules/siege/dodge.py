"""The dodge: an action that guards against the first few melee attackers."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.battle.model.commands import Command, Refusal
from game.battle.model.effects import DODGING, Effect
from game.battle.model.events import ActionSpent, EffectSet
from game.battle.model.figure import Figure
from game.battle.model.plans import AttackPlan, Modifier
from game.battle.model.state import State
from game.battle.protocols.actions import Action
from game.battle.protocols.rule_set import Resolving
from game.rules.combat import effects
from game.rules.rulebook import switched_off
from game.rules.siege.turn import no_action_left


class Dodge(Command):
    pass


def offer(state: State) -> Iterator[Action]:
    if (house := state.house).dodge:
        attackers = f"{house.dodge_attackers} melee attacker{'s' * (house.dodge_attackers != 1)}"
        label = f"Dodge: {house.dodge_ac:+d} AC against {attackers}"
        yield Action(label, Dodge(), "Its action", "shield", "J", name="dodges")


def check_dodge(state: State, command: Dodge) -> Refusal | None:
    return no_action_left(state) if state.house.dodge else switched_off("Dodging")


def dodge(state: State, command: Dodge) -> Resolving[State]:
    state = yield ActionSpent("dodge")
    return (yield from effects.give(state, state.current()[0].id, Effect(DODGING, rounds=1)))


def dodge_modifier(state: State, attacker: Figure, target: Figure) -> Modifier:
    """For a melee attack."""
    effect = target.effect(DODGING) if target.can_act else None
    most = state.house.dodge_attackers
    guards = effect is not None and (attacker.id in effect.against or len(effect.against) < most)
    return Modifier(DODGING, state.house.dodge_ac * guards, "ac")


def spent_on(state: State, plan: AttackPlan) -> Iterator[EffectSet]:
    """Counts this attacker among those that the target's dodge guards against."""
    effect = state.figures[plan.target].effect(DODGING)
    dodged = any(modifier.rule == DODGING for modifier in plan.modifiers)
    if effect and dodged and plan.attacker not in effect.against:
        yield EffectSet(plan.target, replace(effect, against=(*effect.against, plan.attacker)))
