"""The base of every screen, dialog and menu."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

import pygame

from game.ui.kit.field import TextField
from game.ui.kit.gui import Gui
from game.ui.kit.host import Host


class Screen:
    """A layer of the app's stack. Only the top gets input and time, so a dialog pauses the rest."""

    app: Host["Screen"]
    """Set when the screen is pushed, so not yet in `__init__`."""
    overlay = False
    """Whether the screen below shows through."""
    fills_window = False
    """It draws every pixel, so needs no backdrop."""
    toast_top = 92
    """How far down the window passing messages start, in units, to be clear of its buttons."""
    focus: TextField | None = None
    """The field that typing goes to, while it is drawn."""

    @property
    def is_playing_back(self) -> bool:
        """Its frames are an animation's, which leaves `App.edition` alone."""
        return False

    def is_playing(self, save: Path) -> bool:
        """Whether it has this saved battle open."""
        return False

    def opened(self) -> None:
        """Called once `app` is set."""

    def closed(self) -> None:
        """Called when the screen leaves the stack, also on quitting."""

    def draw(self, gui: Gui) -> None:
        """Draw everything, and so declare the widgets and keys. It may run twice in a frame."""

    def handle(self, event: pygame.Event) -> None:
        """Pointer and key input that no widget took.

        `pos` and `rel` are in surface pixels, and a wheel event has a `pos` too. A drag that
        starts here stays here until its release. A press has `clicks` (2 for a double click),
        and a key has `repeat`.
        """

    def wants_text(self, text: str) -> bool:
        """Whether the key that types this is no shortcut just now, though no field has the keys."""
        return False

    def take_text(self, text: str, *, was_shortcut: bool) -> None:
        """Text that no field took."""

    def interrupt(self) -> None:
        """Called before any key or button press is dispatched: the place to skip an animation."""

    def update(self, seconds: float) -> None:
        """Time has passed. Also called with 0 after input."""

    def wake_in(self) -> float | None:
        """Seconds until an update and a redraw are wanted: 0 while animating, None when idle."""
        return None

    def file_dropped(self, path: Path) -> None:
        if self.app.on_file_dropped and not self.overlay:
            self.app.on_file_dropped(path)

    def confirm_quit(self, proceed: Callable[[], None]) -> None:
        """The user is closing the window. Call `proceed`, now or from a dialog, to allow it."""
        proceed()

    def close(self) -> None:
        self.app.remove(self)


ScreenHost: TypeAlias = Host[Screen]
