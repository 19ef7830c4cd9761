"""Panning and zooming a map with the pointer and the arrow keys."""

import math
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Rect

from game.draw.primitives.camera import Camera, Pixel
from game.grid.cells import Point
from game.ui.kit.frame import Frame

_NOTCH = 1.18
_LARGEST_CELL = 220
_CLOSE_CELL = 40
_DRAG_FROM = 5
_ARROW_STEP = 48
_ARROWS = {
    pygame.K_LEFT: (1, 0), pygame.K_RIGHT: (-1, 0), pygame.K_UP: (0, 1), pygame.K_DOWN: (0, -1),
}  # fmt: skip


class Click(NamedTuple):
    """A press and release that was not a drag."""

    button: int
    pixel: Pixel
    point: Point
    clicks: int


class MapView:
    """A camera that the user moves. Call `place` before each draw, and pass events to `handle`."""

    def __init__(self, extent: Point) -> None:
        self.extent = extent
        self.left_pans = True
        """Turn it off while a tool uses left drags. Left clicks are still reported."""
        self.camera = Camera(1, 1)
        self.panning = False
        self.area = Rect(0, 0, 1, 1)
        self._scale = 1.0
        self._moved = False
        self._press: pygame.Event | None = None
        self._held: Point = (0, 0)
        self._subject: Point | None = None

    def place(self, area: Rect, scale: float) -> Camera:
        """Give the part of the window that panels leave clear, and the UI scale."""
        before, growth = self.area, scale / self._scale
        self.area, self._scale = area.copy(), scale
        if not self._moved:
            self.fit()
        elif growth != 1:
            middle = self.camera.to_mat(before.center)
            self._show(self.camera.zoomed(growth, before.center).placing(middle, area.center))
        elif area != before:
            self._show(self.camera)
        if self._subject and (closer := _CLOSE_CELL * scale / self.camera.scale) > 1.4:
            self._show(self.camera.zoomed(closer, area.center).placing(self._subject, area.center))
        self._subject = None
        return self.camera

    def close_in_on(self, point: Point) -> None:
        """At the next `place`, if the whole map would be far too small to play on."""
        self._subject = point

    def fit(self) -> None:
        """Show the whole map, and keep it fitted until the user next moves it."""
        self._moved = False
        camera = Camera.fitting(self.extent, self.area)
        largest = _LARGEST_CELL * self._scale
        self.camera = camera.zoomed(min(1, largest / camera.scale), self.area.center)

    def zoom(self, notches: float, at: Pixel | None = None) -> None:
        """Zoom in by wheel notches, or out if negative, at a pixel or else the middle."""
        largest = _LARGEST_CELL * self._scale
        smallest = min(largest, Camera.fitting(self.extent, self.area).scale) / 2
        wanted = self.camera.scale * _NOTCH ** max(-4, min(4, notches))
        factor = min(largest, max(smallest, wanted)) / self.camera.scale
        self._show(self.camera.zoomed(factor, at or self.area.center))

    def bind_keys(self, gui: Frame) -> None:
        """The same on every screen that has a map."""
        gui.bind("F", self.fit, "Fit the map")
        gui.bind("+", partial(self.zoom, 2), "Zoom in", repeat=True)
        gui.bind("-", partial(self.zoom, -2), "Zoom out", repeat=True)

    def reveal(self, point: Point, cells: float = 2) -> None:
        """Pan just far enough to bring a point of the map well into view, if it is not in it."""
        x, y = self.camera.to_screen(point)
        if self._moved and not self.panning:
            inset = min(cells * self.camera.scale, min(self.area.size) / 3)
            inner = self.area.inflate(-2 * inset, -2 * inset)
            near = min(inner.right, max(inner.left, x)), min(inner.bottom, max(inner.top, y))
            self._show(self.camera.placing(point, near))

    def handle(self, event: pygame.Event) -> Click | None:
        """Pan or zoom by the event. Returns a click when one is completed."""
        if event.type == pygame.MOUSEWHEEL:
            self.zoom(event.y, event.pos)
        elif event.type == pygame.KEYDOWN and event.key in _ARROWS:
            dx, dy = (way * _ARROW_STEP * self._scale for way in _ARROWS[event.key])
            self._show(self.camera.panned(dx, dy))
        elif event.type == pygame.MOUSEBUTTONDOWN:
            self._press, self.panning = event, False
            self._held = self.camera.to_mat(event.pos)
        elif event.type == pygame.MOUSEMOTION and self._press:
            self._drag(self._press, event)
        elif event.type == pygame.MOUSEBUTTONUP and self._press:
            press, self._press = self._press, None
            dragged, self.panning = self.panning or self.is_far(press, event), False
            if not dragged and event.button == press.button:
                return Click(press.button, press.pos, self._held, press.clicks)
        return None

    def is_far(self, press: pygame.Event, event: pygame.Event) -> bool:
        return math.dist(press.pos, event.pos) > _DRAG_FROM * self._scale

    def _drag(self, press: pygame.Event, event: pygame.Event) -> None:
        if not any(event.buttons):
            # The release went to a dialog.
            self._press, self.panning = None, False
        elif self.left_pans or press.button != pygame.BUTTON_LEFT:
            self.panning = self.panning or self.is_far(press, event)
            if self.panning:
                self._show(self.camera.placing(self._held, event.pos))

    def _show(self, camera: Camera) -> None:
        """Take this camera, held back so that the map cannot be lost off the side."""
        inner = self.area.inflate(-self.area.width // 4, -self.area.height // 4)
        x, y = camera.origin
        x = min(inner.right, max(inner.left - self.extent[0] * camera.scale_x, x))
        y = min(inner.bottom, max(inner.top - self.extent[1] * camera.scale_y, y))
        self.camera, self._moved = replace(camera, origin=(x, y)), True
