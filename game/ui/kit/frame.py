"""One frame's drawing, and the record of what in it answers to the pointer and the keys."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import pygame
from pygame import Rect

from game.draw.primitives import icons, shapes, text, theme
from game.draw.primitives.camera import Pixel
from game.draw.primitives.theme import Colour
from game.ui.kit import shortcuts
from game.ui.kit.host import Host
from game.ui.kit.menu_item import Action

Align: TypeAlias = Literal["left", "centre", "right"]

_ANCHORS: dict[Align, text.Anchor] = {"left": "midleft", "centre": "center", "right": "midright"}


@dataclass(slots=True)
class Hit:
    """A part of the frame that takes the pointer."""

    rect: Rect
    label: str = ""
    tooltip: str = ""
    key: str | None = None
    on_click: Action | None = None
    on_double_click: Action | None = None
    on_drag: Callable[[pygame.Event], object] | None = None
    """Gets the press and every move until the release."""
    on_wheel: Callable[[float], object] | None = None
    is_cut_text: bool = False
    """It takes no input, and only offers the whole of a line as its tooltip."""


@dataclass(frozen=True, slots=True)
class Binding:
    shortcut: str
    action: Action
    label: str
    repeat: bool


class Frame:
    """One frame's drawing. Rects and points are in pixels, and text and icon sizes in units."""

    def __init__(
        self,
        app: Host[Any],
        surface: pygame.Surface,
        pointer: Pixel | None = None,
        hot: Rect | None = None,
        pressing: bool = False,
    ) -> None:
        self.app = app
        self.surface = surface
        self.scale = app.scale
        self.pointer = pointer
        """None when it is outside the window or a dialog is on top."""
        self.free_pointer = None if hot else pointer
        """The pointer, unless it is over a widget or panel: what the map should hover by."""
        self.hits: list[Hit] = []
        self.bindings: list[Binding] = []
        self.fields: list[Any] = []
        self.texts: list[tuple[str, Rect]] = []
        self._hot = hot
        self._pressing = pressing

    @property
    def rect(self) -> Rect:
        """The whole window, as a new rect that may be cut up."""
        return self.surface.get_rect()

    def discard(self) -> None:
        """Its actions often refer back to it, which would leave it to the slow collector."""
        self.hits, self.bindings = [], []

    def pointing_within(self, rect: Rect) -> tuple[Rect, bool] | None:
        """The hovered area, if it meets this one, and whether it is pressed."""
        return (self._hot, self._pressing) if self._hot and self._hot.colliderect(rect) else None

    def px(self, units: float) -> int:
        return round(units * self.scale)

    @property
    def gap(self) -> int:
        """The spacing unit, in pixels."""
        return self.px(theme.SPACE)

    @property
    def row(self) -> int:
        """The height of a control, in pixels."""
        return self.px(theme.CONTROL)

    @contextmanager
    def clipped(self, rect: Rect) -> Iterator[None]:
        """Confine drawing and hit areas to a rect."""
        before = self.surface.get_clip()
        self.surface.set_clip(rect.clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def add(self, hit: Hit) -> bool:
        """Lay a hit area over all earlier ones, and say whether the pointer is on it."""
        hit.rect = hit.rect.clip(self.surface.get_clip())
        self.hits.append(hit)
        return hit.rect == self._hot

    def area(
        self,
        rect: Rect,
        on_click: Action | None = None,
        *,
        label: str = "",
        tooltip: str = "",
        on_double_click: Action | None = None,
    ) -> bool:
        """Make something that you draw yourself clickable. Returns whether it is hovered."""
        return self.add(Hit(rect, label, tooltip, None, on_click, on_double_click))

    def bind(self, shortcut: str, action: Action, label: str = "", *, repeat: bool = False) -> None:
        """Bind a key for this frame. The last binding wins, and labelled ones are in the key list.

        With `repeat`, holding the key down repeats the action.
        """
        shortcuts.parse(shortcut)
        self.bindings.append(Binding(shortcut, action, label, repeat))

    def box(
        self,
        rect: Rect,
        fill: Colour | None,
        border: Colour | None = None,
        *,
        radius: float = theme.RADIUS - 2,
        shadow: float = 0,
    ) -> None:
        """A rounded rectangle that is only paint. Its radius and shadow are in units."""
        shapes.panel(
            self.surface, rect, fill, self.px(radius),
            border=border, border_width=max(1, int(self.scale)), shadow=self.px(shadow),
        )  # fmt: skip

    def panel(
        self,
        rect: Rect,
        fill: Colour = theme.PANEL,
        border: Colour | None = theme.BORDER,
        *,
        radius: float = theme.RADIUS + 2,
        shadow: float = theme.SPACE,
    ) -> None:
        """A floating panel, which keeps the pointer from whatever is under it."""
        self.box(rect, fill, border, radius=radius, shadow=shadow)
        self.add(Hit(rect))

    def icon(self, name: str, centre: Pixel, size: float = 18, colour: Colour = theme.TEXT) -> None:
        icons.draw_icon(self.surface, name, centre, self.px(size), colour)

    def text_width(self, line: str, size: float = theme.BODY, bold: bool = False) -> int:
        return text.width(line, self.px(size), bold)

    def size_to_fit(self, line: str, width: int, *sizes: float, bold: bool = False) -> float:
        """The first of the sizes at which the line is whole, or else the last."""
        return next((s for s in sizes if self.text_width(line, s, bold) <= width), sizes[-1])

    def line_height(self, size: float = theme.BODY) -> int:
        return text.line_height(self.px(size))

    def text(
        self,
        rect: Rect,
        line: str,
        size: float = theme.BODY,
        colour: Colour = theme.TEXT,
        *,
        bold: bool = False,
        align: Align = "left",
    ) -> Rect:
        """One line, centred in the rect's height and ellipsized to its width. Returns its rect."""
        fitted = text.ellipsize(line, self.px(size), rect.width, bold)
        anchor = _ANCHORS[align]
        at = getattr(rect, anchor)
        drawn = text.draw(self.surface, fitted, at, self.px(size), colour, bold=bold, anchor=anchor)
        self.texts.append((fitted, drawn))
        if fitted != line:
            self.add(Hit(drawn, tooltip=line, is_cut_text=True))
        return drawn

    def paragraph(
        self,
        rect: Rect,
        words: str,
        size: float = theme.BODY,
        colour: Colour = theme.TEXT,
        *,
        bold: bool = False,
        align: Align = "left",
    ) -> int:
        """Wrapped text from the rect's top, ellipsized if too tall. Returns the height used."""
        step = self.line_height(size)
        lines = list(text.wrap(words, self.px(size), rect.width, bold))
        room = max(1, rect.height // step)
        if is_cut := len(lines) > room:
            lines[room - 1 :] = [lines[room - 1] + "…"]
        for index, line in enumerate(lines):
            strip = Rect(rect.left, rect.top + index * step, rect.width, step)
            self.text(strip, line, size, colour, bold=bold, align=align)
        if is_cut:
            self.add(Hit(rect.move_to(height=room * step), tooltip=words, is_cut_text=True))
        return len(lines) * step

    def paragraph_height(
        self, words: str, width: int, size: float = theme.BODY, bold: bool = False
    ) -> int:
        return len(text.wrap(words, self.px(size), width, bold)) * self.line_height(size)

    def key_cap_width(self, shortcut: str) -> int:
        name = shortcuts.shown(shortcut)
        return max(self.px(20), self.text_width(name, theme.SMALL, True) + self.px(12))

    def key_cap(self, rect: Rect, shortcut: str) -> None:
        """A shortcut drawn as a key, at the right of the rect."""
        cap = Rect(0, 0, self.key_cap_width(shortcut), self.px(20))
        cap.midright = rect.midright
        self.box(cap, theme.RAISED, theme.BORDER, radius=4)
        name = shortcuts.shown(shortcut)
        self.text(cap, name, theme.SMALL, theme.MUTED, bold=True, align="centre")
