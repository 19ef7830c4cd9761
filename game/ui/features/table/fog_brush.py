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
from game.rules.spaces.hazards import centres
from game.rules.visibility.fog_of_war import BrushFog, Cells
from game.ui.battle.context import BattleContext, Tool
from game.ui.battle.overruling import overrule
from game.ui.features.table.fog_shapes import cells_of, mask_of, rectangle, room
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_left

_NAMES = {Veil.REVEALED: "Reveal", Veil.HIDDEN: "Hide", Veil.UNEXPLORED: "Reset"}
_ICONS = {Veil.REVEALED: "eye", Veil.HIDDEN: "eye-off", Veil.UNEXPLORED: "eraser"}
_COLOURS = {Veil.REVEALED: theme.GOOD, Veil.HIDDEN: theme.BAD, Veil.UNEXPLORED: theme.WHITE}
_HINTS = {
    Veil.REVEALED: "The players see it, with whoever is on it and not in the dark.",
    Veil.HIDDEN: "It stays black, even in plain sight.",
    Veil.UNEXPLORED: "It is unexplored, until they next see it.",
}
_SHAPES = {False: "Room", True: "Brush"}
_SHAPE_ICONS = {False: "room", True: "brush"}
_GESTURES = {False: "Click a room, or drag a rectangle.", True: "Drag over the ground."}
_WIDEST = 9
_MOST_OUTLINED = 2500
"""Cells. Any more would take longer than a frame, so a rectangle stands for them."""


class _Cells(NamedTuple):
    """Some cells, of which those that would change are tinted."""

    cells: frozenset[Cell]
    changing: frozenset[Cell]
    colour: theme.Colour

    def draw(self, previews: Previews) -> None:
        previews.region(self.changing, theme.faded(self.colour, 0.3), None)
        previews.region(self.cells, None, self.colour)


class _Box(NamedTuple):
    corners: tuple[Point, Point]
    colour: theme.Colour

    def draw(self, previews: Previews) -> None:
        box = previews.camera.rect(*self.corners)
        pygame.draw.rect(previews.surface, self.colour, box, round(previews.line))


class FogBrush(Tool):
    """Paints the fog by the room, the rectangle or the stroke."""

    name = "Fog brush"
    drags = True

    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self._grid = context.match.state.terrain.grid
        self._width = 3
        self._stroke: set[Cell] = set()
        self._press: pygame.Event | None = None
        self._first = self._last = 0.0, 0.0
        self._is_drag = False
        self._choose(Veil.REVEALED, False)

    def _choose(self, veil: Veil, is_brush: bool) -> None:
        self._veil, self._is_brush = veil, is_brush
        self.hint = f"{_GESTURES[is_brush]} {_HINTS[veil]}"

    def _under(self, point: Point) -> set[Cell]:
        grid, reach = self._grid, self._width // 2
        middle, span = grid.cell_at(point), range(-reach, reach + 1)
        near = (Cell(middle.x + dx, middle.y + dy) for dx in span for dy in span)
        return {cell for cell in near if cell in grid and grid.steps_between(middle, cell) <= reach}

    def _chosen(self, point: Point) -> Cells:
        """What letting go or clicking here would paint."""
        state = self.context.match.state
        if self._is_brush:
            return mask_of(self._grid, self._stroke or self._under(point))
        if self._is_drag:
            return rectangle(self._grid, self._first, point)
        return room(state.terrain, state.fog, self._grid.cell_at(point), self._veil)

    def pointer(self, event: pygame.Event, point: Point) -> None:
        is_left = event.type != pygame.MOUSEMOTION and event.button == pygame.BUTTON_LEFT
        if is_left and event.type == pygame.MOUSEBUTTONDOWN:
            self._press, self._first, self._last = event, point, point
            self._stroke, self._is_drag = set(), False
        if self._press is None:
            return
        # A click that slips a little is still a click.
        has_left = self._grid.cell_at(point) != self._grid.cell_at(self._first)
        self._is_drag |= has_left and self.context.map_view.is_far(self._press, event)
        dabs = (math.ceil(2 * math.dist(self._last, point)) or 1) * self._is_brush
        for dab in range(1, dabs + 1):
            self._stroke |= self._under(between(self._last, point, dab / dabs))
        self._last = point
        if is_left and event.type == pygame.MOUSEBUTTONUP:
            chosen = self._chosen(point if self._is_drag else self._first)
            self._press, self._stroke, self._is_drag = None, set(), False
            self._paint(chosen)

    def _changing(self, cells: Cells) -> Cells:
        changing: Cells = cells & (self.context.match.state.fog.array(self._grid) != self._veil)
        return changing

    def _paint(self, cells: Cells) -> None:
        if self._changing(cells).any():
            overrule(self.context, BrushFog(pack_cells(cells), self._veil))

    def marks(self, point: Point | None) -> Sequence[Mark]:
        point = self._last if self._press else point
        if point is None:
            return []
        chosen, colour = self._chosen(point), _COLOURS[self._veil]
        if chosen.sum() > _MOST_OUTLINED:
            xs, ys = centres(self._grid)[:, chosen]
            return [
                _Box(((xs.min() - 0.5, ys.min() - 0.5), (xs.max() + 0.5, ys.max() + 0.5)), colour)
            ]
        return [_Cells(cells_of(chosen), cells_of(self._changing(chosen)), colour)]

    def draw_options(self, gui: Gui, rect: Rect) -> None:
        gui.segmented(
            cut_left(rect, gui.px(290), gui.px(12)), _NAMES, self._veil,
            lambda veil: self._choose(veil, self._is_brush), icons=_ICONS,
        )  # fmt: skip
        gui.segmented(
            cut_left(rect, gui.px(190), gui.px(12)), _SHAPES, self._is_brush,
            partial(self._choose, self._veil), icons=_SHAPE_ICONS,
        )  # fmt: skip
        if self._is_brush:
            gui.stepper(
                cut_left(rect, gui.px(130), gui.px(12)), self._width,
                partial(setattr, self, "_width"), low=1, high=_WIDEST, step=2, unit="wide",
            )  # fmt: skip
        label = f"{_NAMES[self._veil]} the whole map"
        whole = np.ones((self._grid.height, self._grid.width), np.bool_)
        gui.button(cut_left(rect, gui.button_width(label)), label, partial(self._paint, whole))
