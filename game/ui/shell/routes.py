"""The ways from one screen to another that it may not import."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from game.battle.model.events import TerrainChanged
from game.battle.model.house_rules import HouseRules
from game.files.maps.game_map import GameMap
from game.files.opening import Setup
from game.files.saves import SavedBattle, Seat


class Routes(Protocol):
    def open_file(self, file: Path | str) -> None:
        """In the screen that suits it. Raises FileError."""

    def fight(
        self,
        scenario: Path,
        rules: str | None,
        house: HouseRules | None,
        seat: Callable[[int], Seat],
        gm: bool,
    ) -> None:
        """`seat` says who plays the side at each place in the scenario."""

    def edit(self, scenario: Path | None) -> None: ...

    def edit_terrain(
        self,
        saved: SavedBattle,
        on_done: Callable[[TerrainChanged], str | None],
        on_edit: Callable[[TerrainChanged | None], object],
    ) -> None:
        """`on_done` gets the difference, if there is any. It returns None, or a refusal to show.

        `on_edit` gets the difference so far after each edit, and None when there is none to keep.
        The editor opens with `saved.unapplied` already drawn.
        """

    def choose_map(
        self,
        verb: str,
        read: Callable[[Path], Setup | GameMap],
        on_chosen: Callable[[Setup | GameMap], object],
    ) -> None:
        """Lists the scenarios and maps, over a game that goes on. One may be edited first."""

    def line_up(self, bare: GameMap, on_done: Callable[[GameMap], object]) -> None:
        """Has the grid of a bare picture lined up."""

    def generate_map(self, on_saved: Callable[[Path], object]) -> None:
        """Has a map generated, and adds it to the user's own."""

    def bands(self) -> None: ...

    def campaigns(self) -> None: ...

    def skirmish(self) -> None: ...

    def practice(self) -> None: ...

    def drills(self) -> None: ...
