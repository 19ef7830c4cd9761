"""The pen, with which the GM sketches on the map."""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect

from game.battle.model.sketch import LONGEST_STROKE, Ink, Stroke, in_dots
from game.draw.map.sketch import INKS, WIDTH, line_of, stroke_boxes, trace
from game.draw.overlays.previews import Mark, Previews
from game.draw.primitives import shapes, theme
from game.draw.primitives.camera import Camera
from game.draw.primitives.sprites import blank
from game.grid.cells import Point, between
from game.grid.lines import distance_to_line
from game.rules.gm.asides import Draw, Erase
from game.ui.battle.context import BattleContext, Tool
from game.ui.battle.overruling import overrule
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_left

# In the window's pixels, at the zoom at which the stroke is drawn.
_SPACING = 2
_STEADYING = 4
"""Points either side that a point is averaged with, to take out the steps between pixels."""
_TOLERANCE = 0.3
_ERASER = 8
_READERS = {False: "For the table", True: "Only for me"}
_HINTS = {
    False: "The table shows it wherever the party knows the ground.",
    True: "It has a violet glow, and never reaches the table.",
}


class _Line(NamedTuple):
    line: NDArray[np.float64]
    colour: theme.Colour
    widths: float = 1

    def draw(self, previews: Previews) -> None:
        trace(previews.surface, previews.camera, self.line, self.colour, self.widths)


class _GrowingLine:
    """The trail of a drag. It keeps its picture, so that a frame draws only what is new."""

    def __init__(self, trail: list[Point], colour: theme.Colour) -> None:
        self._trail, self._colour = trail, colour
        self._picture, self._drawn = blank((0, 0)), 0
        self._camera: Camera | None = None

    def draw(self, previews: Previews) -> None:
        surface, camera = previews.surface, previews.camera
        if (camera, surface.size) != (self._camera, self._picture.size):
            self._camera, self._picture, self._drawn = camera, blank(surface.size, self._colour), 0
        if self._drawn < len(self._trail):
            new = [self._trail[max(0, self._drawn - 1)], *self._trail[self._drawn :]]
            trace(self._picture, camera, np.array(new).T, self._colour)
            self._drawn = len(self._trail)
        surface.blit(self._picture)


class Pen(Tool):
    name = "Pen"
    drags = True

    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self._ink: Ink | None = "red"
        """None for the eraser."""
        self._secret = False
        self._trail: list[Point] = []
        self._growing: _GrowingLine | None = None
        self._rubbed: set[Stroke] = set()
        self._wet: Stroke | None = None
        """The last stroke, until the pointer moves on and the mat has had time to take it."""
        self._choose(self._ink, self._secret)

    def take_up(self) -> None:
        self._trail, self._rubbed = [], set()
        self.context.use(self)

    def _choose(self, ink: Ink | None, secret: bool) -> None:
        self._ink, self._secret = ink, secret
        self.hint = _HINTS[secret] if ink else "Click or drag over the strokes that are to go."

    @property
    def _pixel(self) -> float:
        """In cells."""
        return self.context.app.density / self.context.map_view.camera.scale

    def pointer(self, event: pygame.Event, point: Point) -> None:
        is_left = event.type != pygame.MOUSEMOTION and event.button == pygame.BUTTON_LEFT
        self._wet = None
        if is_left and event.type == pygame.MOUSEBUTTONDOWN:
            self._trail, self._rubbed = [point], self._under(point)
            self._growing = _GrowingLine(self._trail, INKS[self._ink]) if self._ink else None
        elif self._trail and (is_left or (event.type == pygame.MOUSEMOTION and event.buttons[0])):
            self._go_to(point)
            if is_left:
                self._finish()
        elif event.type == pygame.MOUSEMOTION:
            self._trail, self._rubbed = [], set()  # The release went to a dialog.

    def _go_to(self, point: Point) -> None:
        last = self._trail[-1]
        steps = int(math.dist(last, point) / (_SPACING * self._pixel))
        passed = [between(last, point, step / steps) for step in range(1, steps + 1)]
        self._trail += passed
        self._rubbed = self._rubbed.union(*map(self._under, passed[:: -_ERASER // _SPACING]))

    def _under(self, point: Point) -> set[Stroke]:
        """What the eraser would take there."""
        if self._ink:
            return set()
        sketch, reach = self.context.match.state.sketch, _ERASER * self._pixel + WIDTH / 2
        near = (sketch[place] for place in stroke_boxes(sketch).near((point, point), reach))
        return {stroke for stroke in near if _distance(point, line_of(stroke)) <= reach}

    def _stroke(self, ink: Ink) -> Stroke | None:
        """The trail, made smooth and small. None if it never touched the map."""
        trail = _steadied(np.array(self._trail))
        on_map = trail.clip(0, self.context.match.state.terrain.grid.extent)
        if not (on_map == trail).all(axis=1).any():
            return None
        tolerance = _TOLERANCE * self._pixel
        while len(kept := _simplified(on_map, tolerance)) > LONGEST_STROKE:
            tolerance *= 2
        return Stroke(tuple(map(in_dots, on_map[kept].tolist())), ink, self._secret)

    def _finish(self) -> None:
        sketch = self.context.match.state.sketch
        if self._ink and (stroke := self._stroke(self._ink)):
            self._wet = stroke
            overrule(self.context, Draw(stroke))
        elif places := tuple(n for n, stroke in enumerate(sketch) if stroke in self._rubbed):
            overrule(self.context, Erase(places))
        self._trail, self._rubbed = [], set()

    def marks(self, point: Point | None) -> Sequence[Mark]:
        if self._ink is None:
            doomed = self._rubbed | (self._under(point) if point else set())
            return [_Line(line_of(stroke), theme.faded(theme.BAD, 0.55), 3) for stroke in doomed]
        if self._wet and (self._wet,) == self.context.match.state.sketch[-1:]:
            return [_Line(line_of(self._wet), INKS[self._wet.ink])]
        if self._trail and self._growing:
            return [self._growing]
        return [_Line(np.array([point, point]).T, INKS[self._ink])] if point else []

    def draw_options(self, gui: Gui, rect: Rect) -> None:
        for ink, colour in INKS.items():
            place = cut_left(rect, rect.height, gui.px(2))
            choose = partial(self._choose, ink, self._secret)
            hovered = gui.area(place, choose, label=ink.title(), tooltip=ink.title())
            rim = theme.ACCENT if ink == self._ink else theme.MUTED if hovered else None
            if rim:
                shapes.ring(gui.surface, place.center, gui.px(17), rim, gui.px(2))
            shapes.disc(gui.surface, place.center, gui.px(12), theme.FAINT)
            shapes.disc(gui.surface, place.center, gui.px(11), colour)
        cut_left(rect, gui.px(14))
        reader = partial(self._choose, self._ink or "red")
        icons = {False: "screen", True: "eye-off"}
        gui.segmented(
            cut_left(rect, gui.px(290), gui.px(16)), _READERS, self._secret, reader, icons=icons
        )
        gui.button(
            cut_left(rect, gui.button_width("Eraser", "eraser"), gui.gap), "Eraser",
            partial(self._choose, None, self._secret), icon="eraser", selected=self._ink is None,
        )  # fmt: skip
        every = Erase(tuple(range(len(self.context.match.state.sketch))))
        gui.button(
            cut_left(rect, gui.button_width("Clear all", "trash")), "Clear all",
            partial(overrule, self.context, every), icon="trash",
            disabled=None if every.strokes else "Nothing is drawn on this map.",
        )  # fmt: skip


def _distance(point: Point, line: NDArray[np.float64]) -> float:
    xs, ys = line
    return float(distance_to_line(point, (xs[:-1], ys[:-1]), (xs[1:], ys[1:])).min())


def _steadied(trail: NDArray[np.float64]) -> NDArray[np.float64]:
    """Its ends stay where they are."""
    weights = np.hanning(2 * _STEADYING + 3)[1:-1]
    longer = np.pad(trail, ((_STEADYING,) * 2, (0, 0)), "reflect", reflect_type="odd")
    return np.array([np.convolve(axis, weights / weights.sum(), "valid") for axis in longer.T]).T


def _simplified(trail: NDArray[np.float64], tolerance: float) -> list[int]:
    """The places of the points that Douglas and Peucker's method keeps."""
    kept, spans = {0, len(trail) - 1}, [(0, len(trail) - 1)]
    for first, last in spans:
        xs, ys = trail[first : last + 1].T
        off = distance_to_line((xs, ys), (xs[0], ys[0]), (xs[-1], ys[-1]))
        if off.max() > tolerance:
            kept.add(furthest := first + int(off.argmax()))
            spans += [(first, furthest), (furthest, last)]
    return sorted(kept)
