"""Who leads a side, and who commands a figure."""

from collections.abc import Iterable

from game.battle.figure import Figure
from game.battle.state import State


def leader_among(figures: Iterable[Figure], side: str) -> Figure | None:
    """The one named, or else the first."""
    own = (figure for figure in figures if figure.side == side)
    return min(own, key=lambda figure: (not figure.leader, figure.id), default=None)


def leader_of(state: State, side: str) -> Figure | None:
    """It may have fallen, or be yet to arrive."""
    taking_part = (f for f in state.figures.values() if f.status != "removed" or f.is_due)
    return leader_among(taking_part, side)


def commander_of(state: State, figure: Figure) -> Figure | None:
    """A commander is its own."""
    commander = None if figure.commander is None else state.figures.get(figure.commander)
    return commander if commander and commander.side == figure.side else None
