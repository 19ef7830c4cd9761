"""Giving the GM's commands, whatever the battle is in the middle of."""

from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from game.battle.commands import Command
from game.battle.figure import Figure
from game.battle.state import State
from game.rules.common.between_fights import StopFighting
from game.rules.common.commands import Strike
from game.rules.common.overrides import Overrule
from game.ui.kit.dialogs import Answer

if TYPE_CHECKING:
    from game.ui.battle.screen import BattleScreen


def overrule(screen: "BattleScreen", command: Command) -> bool:
    """Says why, and returns False, if it is refused.

    An attack that waits for real dice is taken back first and then made again, with the d20 that
    was typed for it, so that a ruling can come as late as the damage roll.
    """
    match, battle = screen.match, screen.match.battle
    if why_not := refusal(screen, command):
        screen.app.toast(why_not, "warning")
        return False
    attack, paused, attacker = battle.pending, match.paused, _settled(screen).acting
    battle.pending = None
    screen.give(command)
    match.paused = paused
    same_turn = attacker and match.state.acting and attacker.id == match.state.acting.id
    if attack and same_turn and not battle.pending and screen.give(attack.command):
        for answer in attack.answers[:1]:
            if battle.question and not battle.question.objection(answer):
                match.answer(answer)
    return True


def refusal(screen: "BattleScreen", command: Command) -> str | None:
    """Why `overrule` would fail, if it would."""
    battle, state = screen.match.battle, _settled(screen)
    if (pending := battle.pending) and not (
        isinstance(pending.command, Strike) and pending.state.figures is state.figures
    ):
        return "Finish the roll that is waiting, or undo it, first."
    refused = battle.rules.check(state, command)
    return refused.reason if refused else None


def _settled(screen: "BattleScreen") -> State:
    """The state before any command that is half done."""
    battle = screen.match.battle
    return battle.states[battle.cursor]


def change(screen: "BattleScreen", figure: Figure, **changes: Any) -> bool:
    return overrule(screen, Overrule(replace(screen.match.state.figures[figure.id], **changes)))


def end_fight(screen: "BattleScreen") -> None:
    """A roll that is still waiting is dropped."""
    if screen.match.battle.pending:
        screen.travel(screen.match.battle.undo)
    overrule(screen, StopFighting())


def result_answer(screen: "BattleScreen") -> Answer | None:
    """The result screen's way back to free mode, for a GM."""
    if not screen.match.gm:
        return None
    return Answer("End the fight and explore", lambda: end_fight(screen), "primary", "Enter")
