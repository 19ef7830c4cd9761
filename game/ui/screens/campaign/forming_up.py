"""Before a battle, the player may move the band about in its deployment area."""

from collections.abc import Callable, Sequence
from dataclasses import replace as with_changes

from msgspec.structs import replace
from pygame import Rect

from game.battle.engine.history import Battle
from game.battle.engine.view import view
from game.battle.model.state import State
from game.draw.primitives import theme
from game.files.errors import FileError
from game.files.saves import SavedBattle
from game.grid.cells import Cell
from game.grid.footprints import footprint
from game.rules.setup.deployment_areas import with_areas
from game.ui.kit.gui import Gui
from game.ui.screens.skirmish.deploying import DeployScreen


class FormingUp(DeployScreen):
    """It shows only what the band knows, and `on_done` gets the whole battle."""

    def __init__(
        self, saved: SavedBattle, area: Sequence[Cell], on_done: Callable[[SavedBattle], object]
    ) -> None:
        self._saved, self._on_formed, first = saved, on_done, saved.battle.state
        side, grid = first.sides[0].name, first.terrain.grid
        own = (figure for figure in first.figures.values() if figure.side == side)
        # A big band spills out of its area, and the scenario's friends may stand anywhere.
        cells = {*area, *(cell for f in own for cell in footprint(grid, f.cell, f.stats.size))}
        known = with_areas(view(first, side), [sorted(cells), *([] for _ in first.sides[1:])])
        battle, seats = Battle(saved.battle.rules, known), {side: saved.seats[side]}
        super().__init__(with_changes(saved, battle=battle, seats=seats), self._formed)

    def _formed(self, state: State) -> None:
        first = self._saved.battle.state
        moved = (replace(first.figures[key], at=f.at) for key, f in state.figures.items())
        battle = Battle(self._saved.battle.rules, first.with_figures(moved))
        try:
            self._on_formed(with_changes(self._saved, battle=battle))
        except FileError:
            self._waiting = [first.sides[0].name]  # The places stay, for another try.
            raise
        self.close()

    def _draw_banner(self, gui: Gui, rect: Rect) -> None:
        super()._draw_banner(gui, rect)
        if self.state.objective is None:
            gui.text(rect, f"{self._saved.name}: form up", theme.LARGE, bold=True, align="centre")
