"""How each kind of map is pointed at and described: the protocol, and its presenters."""

from collections.abc import Callable, Collection
from typing import Protocol

from game.battle.model.commands import Command
from game.battle.model.figure import Figure, Position
from game.battle.model.plans import MovePlan
from game.battle.model.powers import Power
from game.battle.model.state import State
from game.board.terrain import DoorId
from game.grid.cells import Feet, Point
from game.ui.kit.cards import Row
from game.ui.presenters.grid import GridPresenter
from game.ui.presenters.zones import ZonePresenter


class SpacePresenter(Protocol):
    """A space as shown in one state. Where no figure is given, it is about the acting one."""

    place_noun: str
    step_seconds: float

    def pace_text(self, figure: Figure) -> str:
        """What its card says of getting about."""

    def range_text(self, feet: Feet) -> str: ...

    def reach_text(self, power: Power) -> str:
        """Where a power works, and on whom."""

    def place_at(self, point: Point, offered: Collection[Position], on_it: bool) -> Position | None:
        """Where a click means it to stand. `on_it` if the click is on the figure itself."""

    def break_off_place(self, offered: Callable[[], Collection[Position]]) -> Position | None:
        """Where it would leave a melee for, if no click could say so. `offered` is slow."""

    def named_doors(self) -> dict[DoorId, str]:
        """Those of the doors at hand that go in a menu, by name, and have no button."""

    def walk_rows(self, move: MovePlan, last: Command) -> list[Row]:
        """For the card of a click that makes this move, and ends in this command."""


SPACES: dict[str, Callable[[State], SpacePresenter]] = {
    "grid": GridPresenter,
    "zones": ZonePresenter,
}


def space_presenter(state: State) -> SpacePresenter:
    return SPACES[state.space](state)
