"""The veteran's opinion of a turn, for hints and for the review."""

from collections.abc import Sequence

from game.ai.outlook import Advice, Outlook
from game.ai.rookie import rookie
from game.battle.commands import Command
from game.rules.common.commands import EndTurn


def advise(outlook: Outlook) -> Advice:
    """What the veteran would do with the rest of this turn."""
    command = rookie(outlook.rules, outlook.view)
    commands = () if command == EndTurn() else (command,)
    return Advice(commands, f"{outlook.view.current()[0].name} goes for the nearest enemy.")


def weigh(outlook: Outlook, commands: Sequence[Command]) -> Advice | None:
    """A turn that someone else played, on the veteran's scale. None if it cannot be judged."""
    return None
