"""Giving the GM's commands, whatever the battle is in the middle of."""

from typing import Any

from msgspec.structs import replace

from game.battle.model.commands import Command
from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.rules.commands import Strike
from game.rules.gm.between_fights import StopFighting
from game.rules.gm.overrides import Overrule
from game.ui.battle.context import BattleContext
from game.ui.kit.dialogs import Answer


def overrule(context: BattleContext, command: Command) -> bool:
    """Says why, and returns False, if it is refused.

    An attack that waits for real dice is taken back first and then made again, with the d20 that
    was typed for it, so that a ruling can come as late as the damage roll.
    """
    match, battle = context.match, context.match.battle
    if why_not := refusal(context, command):
        context.app.toast(why_not, "warning")
        return False
    attack, paused, attacker = battle.pending, match.paused, _settled(context).acting
    battle.pending = None
    context.give(command)
    match.paused = paused
    same_turn = attacker and match.state.acting and attacker.id == match.state.acting.id
    if attack and same_turn and not battle.pending and context.give(attack.command):
        for answer in attack.answers[:1]:
            if battle.question and not battle.question.objection(answer):
                match.answer(answer)
    return True


def refusal(context: BattleContext, command: Command) -> str | None:
    """Why `overrule` would fail, if it would."""
    battle, state = context.match.battle, _settled(context)
    if (pending := battle.pending) and not (
        isinstance(pending.command, Strike) and pending.state.figures is state.figures
    ):
        return "Finish the roll that is waiting, or undo it, first."
    refused = battle.rules.check(state, command)
    return refused.reason if refused else None


def _settled(context: BattleContext) -> State:
    """The state before any command that is half done."""
    battle = context.match.battle
    return battle.states[battle.cursor]


def change(context: BattleContext, figure: Figure, **changes: Any) -> bool:
    return overrule(context, Overrule(replace(context.match.state.figures[figure.id], **changes)))


def end_fight(context: BattleContext) -> None:
    """A roll that is still waiting is dropped."""
    if context.match.battle.pending:
        context.travel(context.match.battle.undo)
    overrule(context, StopFighting())


def result_answer(context: BattleContext) -> Answer | None:
    """The result screen's way back to free mode, for a GM."""
    if not (context.match.gm and context.match.state.round):
        return None
    return Answer("End the fight and explore", lambda: end_fight(context), "primary", "Enter")
