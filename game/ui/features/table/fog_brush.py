"""The GM's brush for the fog."""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect

from game.battle.model.fog import Veil, pack_cells
from game.draw.overlays.previews import Mark, Previews
from game.draw.primitives import theme
from game.grid.cells import Cell, Point, between
from game.rules.visibility.fog_of_war import BrushFog
from game.ui.battle.context import BattleContext, Tool
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_left

_NAMES = {Veil.REVEALED: "Reveal", Veil.HIDDEN: "Hide", Veil.UNEXPLORED: "Reset"}
_ICONS = {Veil.REVEALED: "eye", Veil.HIDDEN: "eye-off", Veil.UNEXPLORED: "eraser"}
_COLOURS = {Veil.REVEALED: theme.GOOD, Veil.HIDDEN: theme.BAD, Veil.UNEXPLORED: theme.WHITE}
_HINTS = {
    Veil.REVEALED: "Drag over ground that the players are to see, with whoever is on it.",
    Veil.HIDDEN: "Drag over ground that is to stay black, even in plain sight.",
    Veil.UNEXPLORED: "Drag over ground to make it unexplored, until they next see it.",
}
_WIDEST = 9


class _Cells(NamedTuple):
    cells: frozenset[Cell]
    fill: theme.Colour | None
    edge: theme.Colour

    def draw(self, previews: Previews) -> None:
        previews.region(self.cells, self.fill, self.edge)


class FogBrush(Tool):
    name = "Fog brush"
    drags = True

    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self._grid = context.match.state.terrain.grid
        self._width = 3
        self._stroke: set[Cell] = set()
        self._last: Point | None = None
        self._choose(Veil.REVEALED)

    def _choose(self, veil: Veil) -> None:
        self._veil, self.hint = veil, _HINTS[veil]

    def _under(self, point: Point) -> set[Cell]:
        grid, reach = self._grid, self._width // 2
        middle, span = grid.cell_at(point), range(-reach, reach + 1)
        near = (Cell(middle.x + dx, middle.y + dy) for dx in span for dy in span)
        return {cell for cell in near if cell in grid and grid.steps_between(middle, cell) <= reach}

    def pointer(self, event: pygame.Event, point: Point) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._last, self._stroke = point, set()
        if self._last is None:
            return
        dabs = math.ceil(2 * math.dist(self._last, point)) or 1
        for dab in range(1, dabs + 1):
            self._stroke |= self._under(between(self._last, point, dab / dabs))
        self._last = point
        if event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            stroke, self._stroke, self._last = self._stroke, set(), None
            self._paint(stroke)

    def _paint(self, cells: set[Cell]) -> None:
        mask = np.zeros((self._grid.height, self._grid.width), np.bool_)
        mask[[cell.y for cell in cells], [cell.x for cell in cells]] = True
        if (self.context.match.state.fog.array(self._grid)[mask] != self._veil).any():
            self.context.give(BrushFog(pack_cells(mask), self._veil))

    def marks(self, point: Point | None) -> Sequence[Mark]:
        colour = _COLOURS[self._veil]
        cells = self._stroke or (self._under(point) if point else set())
        return [_Cells(frozenset(cells), theme.faded(colour, 0.25), colour)]

    def draw_options(self, gui: Gui, rect: Rect) -> None:
        modes = cut_left(rect, gui.px(300), gui.px(16))
        gui.segmented(modes, _NAMES, self._veil, self._choose, icons=_ICONS)
        gui.stepper(
            cut_left(rect, gui.px(150), gui.px(16)), self._width, partial(setattr, self, "_width"),
            low=1, high=_WIDEST, step=2, unit="wide",
        )  # fmt: skip
        label = f"{_NAMES[self._veil]} the whole map"
        whole = cut_left(rect, gui.button_width(label))
        gui.button(whole, label, lambda: self._paint(set(self._grid.cells())))
