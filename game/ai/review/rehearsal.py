"""A turn played through supposing that the dice change nothing."""

from collections.abc import Iterable

from game.ai.outlook import Outlook
from game.ai.rehearsal import rehearsal
from game.battle.apply import apply
from game.battle.commands import Command
from game.battle.events import BattleEnded, Event
from game.battle.state import State


def rehearse(
    outlook: Outlook, commands: Iterable[Command]
) -> tuple[list[tuple[State, Event]], State]:
    """Each event with the state before it, and the last state. It stops at a refusal."""
    happenings: list[tuple[State, Event]] = []
    state = outlook.view
    for command in commands:
        if outlook.rules.check(state, command):
            break
        for event in rehearsal(outlook.rules, state, command).events:
            # A view with no enemy in it looks like a victory.
            if not isinstance(event, BattleEnded):
                happenings.append((state, event))
                state = apply(state, event)
    return happenings, state
