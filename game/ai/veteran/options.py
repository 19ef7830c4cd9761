"""A way to spend the turn, with its score."""

from typing import NamedTuple

from game.ai.rehearsal import rehearsed
from game.ai.veteran.ground import Ground
from game.battle.commands import Command
from game.battle.plans import AttackPlan, PowerPlan
from game.battle.state import State
from game.rules.common.commands import Move


class Option(NamedTuple):
    worth: float
    commands: tuple[Command, ...]
    place: int = 0
    """Where the turn ends."""
    plan: AttackPlan | PowerPlan | None = None


def going(ground: Ground, place: int) -> tuple[Command, ...]:
    path = ground.way_to(place)
    return (Move(path),) if path else ()


def arrived(ground: Ground, place: int) -> State:
    """The view once it has walked there, with what the walk has used of its turn."""
    rules, view = ground.stakes.rules, ground.stakes.view
    return next((rehearsed(rules, view, move) for move in going(ground, place)), view)
