"""A way to spend the turn, with its score."""

from typing import NamedTuple

from game.ai.rehearsal import rehearsed
from game.ai.veteran.position_scores import PositionScores
from game.battle.model.commands import Command
from game.battle.model.plans import AttackPlan, PowerPlan
from game.battle.model.state import State
from game.rules.commands import Move


class Option(NamedTuple):
    worth: float
    commands: tuple[Command, ...]
    place: int = 0
    """Where the turn ends."""
    plan: AttackPlan | PowerPlan | None = None


def going(scores: PositionScores, place: int) -> tuple[Command, ...]:
    path = scores.way_to(place)
    return (Move(path),) if path else ()


def arrived(scores: PositionScores, place: int) -> State:
    """The view once it has walked there, with what the walk has used of its turn."""
    rules, view = scores.values.rules, scores.values.view
    return next((rehearsed(rules, view, move) for move in going(scores, place)), view)
