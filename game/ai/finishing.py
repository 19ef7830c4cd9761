"""Keeping down a fallen enemy that regenerates, which every level of the computer does alike."""

from msgspec.structs import replace

from game.ai.computer_view import Advice, ComputerView
from game.ai.rookie import rookie
from game.battle.model.commands import Command
from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.battle.protocols.rule_set import RuleSet
from game.rules.combat.torch import TORCH, Burn, fallen, would_kill
from game.rules.commands import EndTurn, Strike


def finishing(ai_view: ComputerView) -> Advice | None:
    """It burns one that is beside it, and goes after the others once no one else is fighting."""
    rules, view = ai_view.rules, ai_view.view
    me, _ = view.current()
    if not (down := fallen(view, me)):
        return None
    flammable = [each for each in down if would_kill(each)]
    for each in flammable:
        if not rules.check(view, Burn(each.id)):
            return Advice((Burn(each.id),), f"{me.name} puts a torch to {each.name}.")
    if view.enemies_of(me):
        return None
    command = _towards(rules, view, flammable) if flammable else _against(rules, view, down)
    if rules.check(view, command):
        command = EndTurn()
    reason = f"{me.name} makes sure that {(flammable or down)[0].name} stays down."
    return Advice((command,), "" if ai_view.last or command == EndTurn() else reason)


def _against(rules: RuleSet, view: State, down: list[Figure]) -> Command:
    """What the rookie would do if they stood."""
    return rookie(rules, view.with_figures(replace(each, status="standing") for each in down))


def _towards(rules: RuleSet, view: State, down: list[Figure]) -> Command:
    """With nothing in hand but the torch. If it can get no nearer, it does what harm it can."""
    me, turn = view.current()
    if not turn.attacks:
        bearer = replace(me, stats=replace(me.stats, attacks=(TORCH,)))
        command = _against(rules, view.with_figures([bearer]), down)
        if not isinstance(command, Strike | EndTurn):
            return command
    return _against(rules, view, down)
