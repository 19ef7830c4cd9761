"""Shares the pointer between moving the map and whatever is being done on it."""

import math
from typing import Protocol

import pygame

from game.grid.cells import Point
from game.ui.kit.map_view import Click, MapView

_DRAG_FROM = 5


class PointerHandler(Protocol):
    def press(self, point: Point, clicks: int) -> bool:
        """Whether it takes the press. If not, a drag moves the map."""

    def drag(self, point: Point) -> None: ...

    def release(self, point: Point, dragged: bool) -> None: ...


class Gestures:
    def __init__(self) -> None:
        self._pressed_at: tuple[int, int] | None = None
        self._dragged = False
        self._space_is_down = False

    def cancel(self) -> bool:
        """Forget the press that is under way, and say whether there was one."""
        was_pressed, self._pressed_at = self._pressed_at is not None, None
        return was_pressed

    def handle(
        self, event: pygame.Event, view: MapView, handler: PointerHandler, scale: float
    ) -> Click | None:
        """Returns a click that the hand did not take."""
        is_left = getattr(event, "button", None) == pygame.BUTTON_LEFT
        if event.type in (pygame.KEYDOWN, pygame.KEYUP) and event.key == pygame.K_SPACE:
            self._space_is_down = event.type == pygame.KEYDOWN
        elif event.type == pygame.MOUSEBUTTONDOWN and is_left and not self._space_is_down:
            if handler.press(view.camera.to_mat(event.pos), event.clicks):
                self._pressed_at, self._dragged = event.pos, False
                return None
        elif event.type == pygame.MOUSEMOTION and not event.buttons[0] and self.cancel():
            # The release went to a dialog.
            handler.release(view.camera.to_mat(event.pos), self._dragged)
        elif event.type == pygame.MOUSEMOTION and self._pressed_at:
            self._dragged |= math.dist(self._pressed_at, event.pos) > _DRAG_FROM * scale
            if self._dragged:
                handler.drag(view.camera.to_mat(event.pos))
        elif event.type == pygame.MOUSEBUTTONUP and is_left and self.cancel():
            handler.release(view.camera.to_mat(event.pos), self._dragged)
            return None
        return view.handle(event)
