"""The presenter of a map of squares or hexes, where all is measured in feet."""

from collections.abc import Callable, Collection

from game.battle.model.commands import Command
from game.battle.model.figure import Figure, Position
from game.battle.model.plans import MovePlan
from game.battle.model.powers import Power
from game.battle.model.state import State
from game.board.terrain import DoorId, Ground
from game.draw.primitives import theme
from game.grid.cells import Cell, Feet, Point
from game.grid.footprints import place_at
from game.rules.commands import Move, UseDoor
from game.rules.rule_sets import rules_of
from game.rules.spaces.grid_space import GridSpace
from game.ui.kit.cards import Row
from game.ui.presenters.powers import reach_text


def ground_rows(state: State, move: MovePlan) -> list[Row]:
    """What the acting figure's move ends on, unless that is open floor."""
    if not move.path or not isinstance(end := move.path[-1], Cell):
        return []
    mover, turn = state.current()
    travel = GridSpace(state).board_under(mover).travel
    ground, rushing = travel.finds(state.terrain.ground_at(end)), turn.rush is not None
    cost = "full speed" if rushing and ground != Ground.WINDOW else "double cost"
    if ground.cover:
        kind = "Window" if ground == Ground.WINDOW else "Low obstacle"
        return [Row(f"{kind}: {rules_of(state).cover_text(ground.cover)}, {cost}")]
    kind = "Shallow water" if ground.is_water else "Difficult ground"
    return [Row(f"{kind}: {cost}")] if ground.is_difficult else []


class GridPresenter:
    place_noun = "cell"
    step_seconds = 0.085

    def __init__(self, state: State) -> None:
        self._state = state

    def pace_text(self, figure: Figure) -> str:
        kind = "fly" if figure.flies else "swim" if figure.afloat else "speed"
        return f"{kind} {figure.speed} ft"

    def range_text(self, feet: Feet) -> str:
        return f"{feet} ft"

    def reach_text(self, power: Power) -> str:
        return reach_text(power)

    def place_at(self, point: Point, offered: Collection[Position], on_it: bool) -> Position | None:
        return place_at(self._state.terrain.grid, point, self._state.current()[0].stats.size)

    def break_off_place(self, offered: Callable[[], Collection[Position]]) -> Position | None:
        return None

    def named_doors(self) -> dict[DoorId, str]:
        return {}

    def walk_rows(self, move: MovePlan, last: Command) -> list[Row]:
        if isinstance(last, Move):
            return ground_rows(self._state, move)
        first = Row("Moves up first", f"{move.feet} ft", theme.TEXT)
        return [] if isinstance(last, UseDoor) else [first]
