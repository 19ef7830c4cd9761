"""Pointing anywhere in a zone means that zone."""

from collections.abc import Iterable

from game.battle.model.figure import Figure, Position
from game.battle.model.state import State
from game.grid.cells import Cell
from game.rules.spaces.zone_space import ZoneSpace


def spot_for(
    view: State, mover: Figure, offered: Iterable[Position], pointed: Cell
) -> Position | None:
    """Where the figure would stand. In its own zone, unless it is engaged, that is just there."""
    space = ZoneSpace(view)
    zone = space.zones.at(pointed)
    if zone is None:
        return None
    if zone is space.zone(mover.at) and not space.opponents(mover):
        is_free = not space.room_for(mover, pointed) and not space.occupants(mover, pointed)
        return pointed if is_free else None
    spot = next((at for at in offered if space.zone(at) is zone), None)
    middle = space.zones.middle(zone)
    return spot or space.spots.apart(mover, zone, space.grid.centre(middle)) or middle


def break_off_spot(view: State, mover: Figure, offered: Iterable[Position]) -> Position | None:
    """None unless it is engaged."""
    engaged = ZoneSpace(view).opponents(mover)
    return spot_for(view, mover, offered, mover.cell) if engaged else None
