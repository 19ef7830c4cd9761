"""The sight-line tool: all that a cell or a figure sees, and the cover of what is pointed at."""

from collections.abc import Sequence

from pygame import Rect

from game.draw.overlays.measuring import (
    SightLineMark,
    SightShadeMark,
    Spot,
    cover_colour,
    sight_reading,
    sighting,
)
from game.draw.overlays.previews import Mark
from game.draw.primitives import theme
from game.grid.cells import Point
from game.rules.spaces.words import place_name
from game.ui.battle.context import BattleContext
from game.ui.features.measuring.aiming import MeasuringTool
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_left
from game.ui.kit.map_view import Click


class SightTool(MeasuringTool):
    name = "Sight line"
    hint = "Click a figure or a cell to look from, then point at another."

    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        acting = context.shown.acting
        self._eye = Spot(acting.cell, acting.id) if acting else None

    def click(self, click: Click) -> None:
        self._eye = self.spot_at(click.point) or self._eye

    def _ends(self, point: Point | None) -> tuple[Spot | None, Spot | None]:
        """Until an eye is chosen, it is wherever the pointer is."""
        pointed = self.spot_at(point) if point else None
        if self._eye is None:
            return pointed, None
        on_itself = pointed and pointed.cell in self._eye.cells(self.context.shown)
        return self._eye, None if on_itself else pointed

    def marks(self, point: Point | None) -> Sequence[Mark]:
        eye, target = self._ends(point)
        if eye is None:
            return []
        if target is None:
            return [SightShadeMark(eye)]
        return [SightShadeMark(eye), SightLineMark(eye, target, self.metric, self.shared)]

    def _name(self, spot: Spot) -> str:
        figure = spot.figure_in(self.context.shown)
        return figure.name if figure else place_name(self.context.shown, spot.cell)

    def draw_options(self, gui: Gui, rect: Rect) -> None:
        self.draw_sharing(gui, rect)
        eye, target = self._ends(self.context.point)
        if eye and target:
            seen = sighting(self.context.shown, eye, target)
            words = sight_reading(self.context.shown, seen, self.metric)
            width = gui.text(rect, words, theme.LARGE, cover_colour(seen.cover), bold=True).width
            cut_left(rect, width + gui.px(16))
            gui.text(rect, f"From {self._name(eye)} to {self._name(target)}", colour=theme.MUTED)
        elif eye:
            gui.text(rect, f"What can be seen from {self._name(eye)}", colour=theme.MUTED)
