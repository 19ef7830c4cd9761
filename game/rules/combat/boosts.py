"""Smiting and raging at will, which a figure declares in its turn at no cost in actions."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from game.battle.model.commands import Command, Refusal
from game.battle.model.events import PowerUsed
from game.battle.model.figure import Figure
from game.battle.model.powers import Power
from game.battle.model.state import State
from game.battle.protocols.actions import Action
from game.battle.protocols.rule_set import Resolving
from game.rules.combat.power_uses import uses_left
from game.rules.combat.powers import PowerRules
from game.rules.rulebook import Rule, deed
from game.rules.traits.melee.rage import Rage
from game.rules.traits.melee.smite import Smite
from game.rules.traits.registry import trait_of


class Declare(Command):
    trait: Literal["smite", "rage"]


def _power(figure: Figure, command: Declare) -> Power | None:
    if command.trait == Smite.key:
        smite = trait_of(figure.stats, Smite)
        return smite.power(figure) if smite else None
    rage = trait_of(figure.stats, Rage)
    return rage.power(figure) if rage and rage.at_will else None


def _offer(state: State) -> Iterator[Action]:
    figure, _ = state.current()
    for command, key in ((Declare("smite"), "Shift+S"), (Declare("rage"), "Shift+Z")):
        if power := _power(figure, command):
            title = power.name.capitalize()
            label = f"{title}: {power.description} ({uses_left(figure, power)} left)"
            yield Action(label, command, "No action", "sword", key, name=f"{power.name}s")


def _check(state: State, command: Declare) -> Refusal | None:
    figure, _ = state.current()
    power = _power(figure, command)
    if power is None or power.effect is None:
        return Refusal("no power", f"{figure.name} cannot {command.trait} at will.")
    if figure.effect(power.effect.name):
        return Refusal("no change", f"{figure.name} is {power.effect.name} already.")
    if not uses_left(figure, power):
        return Refusal("used up", f"{figure.name} cannot {power.name} again until it has rested.")
    return None


def _declare(rules: PowerRules, state: State, command: Declare) -> Resolving[State]:
    figure, _ = state.current()
    power = _power(figure, command)
    assert power is not None
    state = yield PowerUsed(figure.id, power, (figure.id,), None)
    return (yield from rules.inflict(state, power, figure, [state.figures[figure.id]]))


def boost_rule(rules: PowerRules) -> Rule:
    return deed(Declare, _check, partial(_declare, rules), role="boost", offer=_offer)
