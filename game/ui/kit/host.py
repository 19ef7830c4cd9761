"""What widgets and dialogs need from the window that shows them."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Literal, Protocol, TypeAlias, TypeVar

import pygame

from game.files.settings import SettingsFile
from game.ui.kit.menu_item import MenuItem

Tone: TypeAlias = Literal["info", "good", "warning", "bad"]
S = TypeVar("S")


class Host(Protocol[S]):
    """The window, as the kit sees it. `S` is the type of its screens."""

    screens: list[S]
    settings: SettingsFile
    on_file_dropped: Callable[[Path], object] | None

    @property
    def top(self) -> S: ...

    @property
    def scale(self) -> float: ...

    def push(self, screen: S) -> None: ...

    def remove(self, screen: S) -> None: ...

    def open_menu(self, items: Sequence[MenuItem | None], at: pygame.Rect) -> None: ...

    def toast(self, message: str, tone: Tone = "info") -> None: ...

    def change_settings(self, **changes: Any) -> None: ...

    def redraw(self) -> None: ...

    def lets_a_panel_wait(self, frames: int) -> bool: ...

    def place_input_method(self, caret: pygame.Rect) -> None: ...
