"""Who leads a side, and who commands a figure."""

from collections.abc import Iterable

from game.battle.model.figure import Figure
from game.battle.model.state import State


def leader_among(figures: Iterable[Figure], side: str) -> Figure | None:
    """The one named, or else the first."""
    own = (figure for figure in figures if figure.side == side)
    return min(own, key=lambda figure: (not figure.leader, figure.id), default=None)


def leader_of(state: State, side: str) -> Figure | None:
    """It may have fallen, or be yet to arrive."""
    taking_part = (f for f in state.figures.values() if f.status != "removed" or f.is_due)
    return leader_among(taking_part, side)


def commander_of(state: State, figure: Figure) -> Figure | None:
    """A commander is its own. It may have fallen, or be yet to arrive."""
    commander = None if figure.commander is None else state.figures.get(figure.commander)
    return commander if commander and commander.side == figure.side else None


def general_of(state: State, figure: Figure) -> Figure | None:
    """Its commander, or with none in the turn order, whoever commands the side's named leader."""
    in_order = {slot.figure for slot in state.order}
    leader = leader_of(state, figure.side)
    chain = [commander_of(state, figure)]
    if leader and leader.leader:
        chain += [commander_of(state, leader), leader]
    # A count outlives its general.
    return next((each for each in chain if each and (each.is_living or each.id in in_order)), None)
