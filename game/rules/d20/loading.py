"""Crossbows and slings, which are loaded between shots."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.battle.model.commands import Command
from game.battle.model.events import PoiseSet
from game.battle.model.figure import Figure
from game.battle.model.plans import AttackPlan
from game.battle.model.state import State
from game.rules.d20.weapons import loading


class Load(Command):
    attack: int = 0


def unloaded(figure: Figure) -> list[int]:
    """As indexes into its stat block's attacks."""
    empty = figure.poise.unloaded
    attacks = enumerate(figure.stats.attacks) if empty else ()
    return [i for i, attack in attacks if attack.name in empty and loading(attack) != "free"]


def unloading(state: State, plan: AttackPlan) -> Iterator[PoiseSet]:
    if loading(plan.attack) != "free":
        poise = state.figures[plan.attacker].poise
        yield PoiseSet(plan.attacker, replace(poise, unloaded=poise.unloaded | {plan.attack.name}))


def loaded(figure: Figure, index: int) -> PoiseSet:
    empty = figure.poise.unloaded - {figure.stats.attacks[index].name}
    return PoiseSet(figure.id, replace(figure.poise, unloaded=empty))
