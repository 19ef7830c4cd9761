"""What the measuring tools share."""

from functools import partial

from pygame import Rect

from game.draw.overlays.measuring import Spot, distance
from game.grid.cells import Cell, Point
from game.rules.visibility.fog_of_war import players_see
from game.ui.battle.context import Tool
from game.ui.battle.picking import figure_at
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_right

_SHARE = "Show on the table"


class MeasuringTool(Tool):
    shared = True
    """The table screen shows its marks."""

    @property
    def metric(self) -> bool:
        return self.context.app.settings.values.table.units == "metres"

    def distance(self, feet: float) -> str:
        return distance(feet, self.metric)

    def cell_at(self, point: Point) -> Cell:
        return self.context.shown.terrain.grid.cell_at(point)

    def spot_at(self, point: Point) -> Spot | None:
        """None off the map."""
        state, cell = self.context.shown, self.cell_at(point)
        figure = figure_at(state, point)
        return Spot(cell, figure.id if figure else None) if cell in state.terrain.grid else None

    def is_secret(self, point: Point) -> bool:
        """Whether a figure stands there that the table screen does not show."""
        state = self.context.shown
        figure = figure_at(state, point)
        return figure is not None and not players_see(state, figure)

    def draw_sharing(self, gui: Gui, row: Rect) -> None:
        """Lets a GM measure in secret. It takes its room from the right of the row."""
        if self.context.match.gm:
            rect = cut_right(row, gui.text_width(_SHARE) + gui.px(34), gui.gap)
            gui.checkbox(rect, _SHARE, self.shared, partial(setattr, self, "shared"))
