"""The presenter of a battle by zones, where nothing is in feet and a click means a whole zone."""

from collections.abc import Callable, Collection, Iterator

from game.battle.model.commands import Command
from game.battle.model.figure import Figure, Position
from game.battle.model.plans import MovePlan
from game.battle.model.powers import Power
from game.battle.model.state import State
from game.board.terrain import DoorId
from game.draw.primitives import theme
from game.grid.cells import Cell, Feet, Point
from game.rules.commands import Strike
from game.rules.spaces.words import place_name
from game.rules.spaces.zone_space import ZONE_FEET, ZoneSpace
from game.ui.kit.cards import Row
from game.ui.presenters.powers import ONE_TARGET

_BY_WAY_OF = {
    "open": "Across to",
    "door": "Through the door to",
    "window": "Through the window to",
    "drop": "Over the drop to",
    "stairs": "By the stairs to",
}


class ZonePresenter:
    place_noun = "zone"
    step_seconds = 0.45

    def __init__(self, state: State) -> None:
        self._state, self._space = state, ZoneSpace(state)

    def pace_text(self, figure: Figure) -> str:
        return place_name(self._state, figure.at)

    def range_text(self, feet: Feet) -> str:
        return ("same zone", "next zone", "two zones")[feet // ZONE_FEET]

    def reach_text(self, power: Power) -> str:
        if not (power.area or power.range):
            return "Self"
        caught = "Everyone" if power.affects == "all" else power.affects.capitalize()
        feet = power.size if power.area in ("cone", "line") else power.range
        zones = ("its own zone", "a zone up to one away", "a zone up to two away")
        whom = caught if power.area else ONE_TARGET[power.affects]
        return f"{whom} in {zones[min(2, feet // ZONE_FEET)]}"

    def place_at(self, point: Point, offered: Collection[Position], on_it: bool) -> Position | None:
        here = self._state.current()[0].at
        return here if on_it else self._spot(self._space.grid.cell_at(point), offered)

    def break_off_place(self, offered: Callable[[], Collection[Position]]) -> Position | None:
        mover, _ = self._state.current()
        return self._spot(mover.cell, offered()) if self._space.opponents(mover) else None

    def _spot(self, pointed: Cell, offered: Collection[Position]) -> Position | None:
        """In its own zone, unless it is engaged, it stands just where the click is."""
        space, (mover, _) = self._space, self._state.current()
        zone = space.zones.at(pointed)
        if zone is None:
            return None
        if zone is space.zone(mover.at) and not space.opponents(mover):
            is_free = not space.room_for(mover, pointed) and not space.occupants(mover, pointed)
            return pointed if is_free else None
        spot = next((at for at in offered if space.zone(at) is zone), None)
        middle = space.zones.middle(zone)
        return spot or space.spots.apart(mover, zone, space.grid.centre(middle)) or middle

    def named_doors(self) -> dict[DoorId, str]:
        """All of them, by where they lead: a zone has too many for buttons."""
        space, (figure, _) = self._space, self._state.current()
        exits = space.zones.exits[space.zone(figure.at).id]
        beyond = {
            door: f"the door to {space.zones.all[link.zones[1]].name}"
            for link in reversed(exits)
            for door in link.doors
        }
        return {door: beyond.get(door, "the door") for door in space.doors_beside(figure)}

    def walk_rows(self, move: MovePlan, last: Command) -> list[Row]:
        attacks = isinstance(last, Strike)
        rows = [Row(leg, colour=theme.TEXT, bold=not attacks) for leg in self._legs(move)]
        if move.may_attack and move.feet and not attacks:
            rows.append(Row("A half move: it may still attack", colour=theme.GOOD))
        return rows

    def _legs(self, move: MovePlan) -> Iterator[str]:
        mover = self._state.current()[0]
        here = mover.cell
        for to in move.path:
            assert not isinstance(to, str)
            place = place_name(self._state, to)
            if link := self._space.ways.link(mover, here, to):
                opens = link.kind == "door" and link.doors - self._state.open_doors
                yield f"{'Opens the door to' if opens else _BY_WAY_OF[link.kind]} {place}"
            else:
                yield "Break off" if move.feet else f"A free step inside {place}"
            here = to
