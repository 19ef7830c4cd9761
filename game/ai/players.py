"""The computer players, by level."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from game.ai.outlook import Advice, Outlook, outlook
from game.ai.rookie import rookie
from game.ai.veteran.style import REGULAR, VETERAN
from game.ai.veteran.turns import play
from game.battle import events as ev
from game.battle.commands import Command
from game.battle.history import Battle
from game.rules.common.commands import Charge, EndTurn, Flee, GetUp, Move, Strike, UseDoor
from game.rules.common.powers import UsePower
from game.rules.d20.actions import TotalDefence
from game.rules.d20.loading import Load
from game.rules.d20.movement import SetGait
from game.rules.siege.dodge import Dodge
from game.rules.siege.pass_through_fire import CoverArea

ComputerPlayer: TypeAlias = Callable[[Outlook], Advice]


def _rookie(outlook: Outlook) -> Advice:
    return Advice((rookie(outlook.rules, outlook.view),))


LEVELS: dict[str, ComputerPlayer] = {
    "rookie": _rookie,
    "regular": partial(play, style=REGULAR),
    "veteran": partial(play, style=VETERAN),
}

COMPUTER_COMMANDS = (
    Move, UseDoor, Strike, GetUp, EndTurn, Charge, Flee, UsePower, Dodge, CoverArea, SetGait,
    TotalDefence, Load,
)  # fmt: skip
"""Any other command in a computer's turn was the GM's."""


def next_command(battle: Battle, advice: Advice) -> Command:
    """What it doesn't know may still forbid its choice, like a hidden figure in a doorway."""
    command = advice.commands[0] if advice.commands else EndTurn()
    return EndTurn() if battle.rules.check(battle.state, command) else command


def carried_on(battle: Battle, advice: Advice) -> Advice | None:
    """What is left once its first command has been played. None if that calls for new thought."""
    if not (advice.is_whole and advice.commands and battle.cursor and battle.state.turn):
        return None
    record = battle.records[battle.cursor - 1]
    if record.command != advice.commands[0] or any(map(_is_news, record.events)):
        return None
    if battle.state.turn.attacks and battle.rules.attacks_left(battle.state):
        return None
    return Advice(advice.commands[1:], is_whole=True)


def _is_news(event: ev.Event) -> bool:
    befalls = ev.StatusChanged | ev.EffectEnded | ev.Checked | ev.PowerUsed
    return isinstance(event, befalls | ev.Revealed | ev.DoorMoved | ev.TurnBegan)


def computer_command(battle: Battle, level: str) -> Command:
    """What the computer does next with the acting figure, knowing only what its side knows."""
    return next_command(battle, LEVELS[level](outlook(battle)))
