"""The tape measure."""

import math
from collections.abc import Sequence
from itertools import groupby, pairwise

import pygame
from pygame import Rect

from game.draw.overlays.measuring import TapeMark, distance
from game.draw.overlays.previews import Mark
from game.draw.primitives import theme
from game.files.settings import MM_PER_INCH
from game.grid.cells import CELL_FEET, Cell, Diagonals, Feet, Point
from game.grid.grid import Grid
from game.ui.battle.context import BattleContext
from game.ui.features.measuring.aiming import MeasuringTool
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_left

_SAME_PLACE = 6


def feet_along(grid: Grid, cells: Sequence[Cell], diagonals: Diagonals) -> Feet:
    """As a move in the open is counted: the count of diagonals runs on round the bends."""
    legs = list(pairwise(cells))
    steps = sum(grid.steps_between(a, b) for a, b in legs)
    if not grid.is_hex and diagonals == "5-10-5":
        steps += sum(min(abs(a.x - b.x), abs(a.y - b.y)) for a, b in legs) // 2
    return steps * CELL_FEET


class TapeTool(MeasuringTool):
    name = "Tape measure"
    hint = "Drag, or click for each bend and twice at the end."
    drags = True

    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self._stops: list[Point] = []
        self._pinned_free: bool | None = None
        """Whether it ran free when its end was pinned. None while the end follows the pointer."""
        self._pressed: Point | None = None
        self._drawn_free = False
        self._from_a_secret = False

    @property
    def _paying_out(self) -> bool:
        return bool(self._stops) and self._pinned_free is None

    @property
    def _free(self) -> bool:
        if self._pinned_free is not None:
            return self._pinned_free
        return bool(pygame.key.get_mods() & pygame.KMOD_SHIFT) or not self.context.looks.grid_lines

    def pointer(self, event: pygame.Event, point: Point) -> None:
        if event.type == pygame.MOUSEMOTION or event.button != pygame.BUTTON_LEFT:
            return
        if event.type == pygame.MOUSEBUTTONUP:
            if self._pressed and not self._is_same_place(self._pressed, point):
                self._stops.append(point)
                self._pin()
            self._pressed = None
        elif not self._paying_out:
            self._stops, self._pinned_free, self._pressed = [point], None, point
            self._from_a_secret = self.is_secret(point)
        elif not self._is_same_place(self._stops[-1], point):
            self._stops.append(point)
            self._pressed = point
        elif len(self._stops) > 1:
            self._pin()
        else:
            self._pressed = point

    def _is_same_place(self, a: Point, b: Point) -> bool:
        pixels = math.dist(a, b) * self.context.map_view.camera.scale
        return pixels <= _SAME_PLACE * self.context.app.scale or self._snapped(a) == self._snapped(
            b
        )

    def _pin(self) -> None:
        # As it was last seen, since Shift often comes up together with the button.
        self._pinned_free = self._drawn_free

    def _take_back(self) -> None:
        self._stops, self._pinned_free = self._stops[:-1], None

    def _snapped(self, point: Point) -> Point:
        return point if self._free else self.context.shown.terrain.grid.centre(self.cell_at(point))

    def _points(self, pointer: Point | None) -> list[Point]:
        loose = [pointer] if pointer and self._pinned_free is None else []
        return [at for at, _ in groupby(map(self._snapped, [*self._stops, *loose]))]

    def _reading(self, points: list[Point]) -> str:
        if len(points) < 2:
            return ""
        state = self.context.shown
        feet = sum(math.dist(a, b) for a, b in pairwise(points)) * CELL_FEET
        if not self._free:
            cells = [self.cell_at(point) for point in points]
            feet = feet_along(state.terrain.grid, cells, state.house.diagonals)
        inches = feet / CELL_FEET * self.context.app.settings.values.table.cell_mm / MM_PER_INCH
        lengths = self.distance(feet), distance(feet, not self.metric), f"{round(inches, 1):g} in"
        return " · ".join(lengths)

    def marks(self, point: Point | None) -> Sequence[Mark]:
        points, self._drawn_free = self._points(point), self._free
        shared = self.shared and bool(self._stops) and not self._from_a_secret
        return [TapeMark(tuple(points), self._reading(points), shared)] if points else []

    def draw_options(self, gui: Gui, rect: Rect) -> None:
        self.draw_sharing(gui, rect)
        gui.bind("Backspace", self._take_back, "Take back the tape's last bend")
        if reading := self._reading(self._points(self.context.point)):
            width = gui.text(rect, reading, theme.LARGE, theme.ACCENT, bold=True).width
            cut_left(rect, width + gui.px(16))
        how = "Running free of the grid" if self._free else "Hold Shift to run free of the grid"
        gui.text(rect, how, colour=theme.MUTED)
