"""The base of the editor's tools, and the gestures that reach them."""

import math

import pygame

from game.board.terrain import AreaKind
from game.grid.cells import Point
from game.ui.kit.gui import Gui
from game.ui.kit.map_view import Click, MapView
from game.ui.screens.editor.context import EditorContext
from game.ui.screens.editor.widgets import Panel

_DRAG_FROM = 5


class PointerHandler:
    """Whatever takes presses and drags on the map."""

    def press(self, point: Point, clicks: int) -> bool:
        """Whether it takes the press. If not, a drag moves the map."""
        return False

    def drag(self, point: Point) -> None:
        """The pointer has moved, well away from where it was pressed."""

    def release(self, point: Point, dragged: bool) -> None:
        """Ends a press that it took."""


class Gestures:
    """Shares the pointer between moving the map and a handler."""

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


class Tool(PointerHandler):
    label: str
    icon: str
    key: str
    shows_areas: tuple[AreaKind, ...] = ()
    """The kinds of area that are drawn while it is in hand."""

    def __init__(self, context: EditorContext) -> None:
        self.context = context

    def hint(self) -> str:
        """One line on how to use it, as things stand."""
        raise NotImplementedError

    def stop(self) -> None:
        """Forget the gesture that is under way."""

    def put_down(self) -> bool:
        """Let go of what it carries from click to click, and say whether there was anything."""
        return False

    def draw_under(self, gui: Gui) -> None:
        """Draw over the map, but under its figures and markers."""

    def draw(self, gui: Gui, point: Point | None) -> None:
        """Draw over the map. `point` is where the pointer is on it."""

    def options(self, panel: Panel) -> None:
        """Add its rows to the side panel."""
