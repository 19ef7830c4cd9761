"""The computer players, by level."""

from collections.abc import Callable
from typing import TypeAlias

from game.ai.rookie import rookie
from game.battle.commands import Command
from game.battle.history import Battle
from game.battle.rule_set import RuleSet
from game.battle.state import State
from game.battle.view import view
from game.rules.common.commands import EndTurn, GetUp, Move, Strike, UseDoor

ComputerPlayer: TypeAlias = Callable[[RuleSet, State], Command]

LEVELS: dict[str, ComputerPlayer] = {"rookie": rookie}

COMPUTER_COMMANDS = (Move, UseDoor, Strike, GetUp, EndTurn)
"""Any other command in a computer's turn was the GM's."""


def computer_command(battle: Battle, level: str) -> Command:
    """What the computer does next with the acting figure, knowing only what its side knows."""
    state = battle.state
    command = LEVELS[level](battle.rules, view(state, state.current()[0].side))
    # What it doesn't know may still forbid the command, like a hidden figure in a doorway.
    return EndTurn() if battle.rules.check(state, command) else command
