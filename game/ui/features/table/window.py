"""The table's own window."""

import os
from typing import Protocol

import pygame

from game.draw.primitives.paint_queue import PaintJob, PaintQueue
from game.ui.features.table.displays import Display
from game.ui.kit.windows import give_icon
from game.ui.shell.app import App

_TITLE = "Battlemat table"
_KEYS = (pygame.KEYDOWN, pygame.KEYUP, pygame.TEXTINPUT)
_UNCOVERED = (pygame.WINDOWEXPOSED, pygame.WINDOWSHOWN, pygame.WINDOWSIZECHANGED)


class Owner(Protocol):
    """The table whose picture the window shows."""

    app: App

    def close(self, why: str = "") -> None: ...

    def repaint(self) -> None: ...

    def check_display(self) -> None: ...

    def drawing(
        self, surface: pygame.Surface, density: float, queue: PaintQueue | None
    ) -> PaintJob[list[pygame.Rect]]: ...


class TableWindow:
    """A `SideWindow`. It ignores clicks and touches, since miniatures and elbows lie on it."""

    def __init__(self, table: Owner, display: Display, *, full_screen: bool) -> None:
        self._table, self._full_screen = table, full_screen
        self.check_display = table.check_display
        os.environ["SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS"] = "0"
        os.environ["SDL_WINDOW_NO_ACTIVATION_WHEN_SHOWN"] = "1"
        share = 1 if full_screen else 0.6
        self.window = pygame.Window(
            _TITLE, (round(display.size[0] * share), round(display.size[1] * share)),
            display.middle, fullscreen_desktop=full_screen, resizable=not full_screen,
            allow_high_dpi=True,
        )  # fmt: skip
        give_icon(self.window)
        table.app.side_windows.append(self)
        table.app.window.focus()

    def close(self) -> None:
        self._table.app.side_windows.remove(self)
        self.window.destroy()
        pygame.mouse.set_visible(True)

    def handle(self, event: pygame.Event) -> None:
        app = self._table.app
        if event.type == pygame.WINDOWCLOSE:
            self._table.close("The table screen is closed.")
        elif event.type in (pygame.WINDOWENTER, pygame.WINDOWLEAVE):
            pygame.mouse.set_visible(event.type == pygame.WINDOWLEAVE)
        elif event.type in _UNCOVERED:
            self._table.repaint()
        elif event.type in _KEYS:
            app.take(event)
        # A movable window keeps the focus, or it could not be dragged.
        elif event.type == pygame.WINDOWFOCUSGAINED and self._full_screen:
            app.window.focus()

    def drawing(
        self, surface: pygame.Surface, queue: PaintQueue | None
    ) -> PaintJob[list[pygame.Rect]]:
        return self._table.drawing(surface, surface.width / self.window.size[0], queue)
