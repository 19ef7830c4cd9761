"""A line of text entry.

pygame_gui does the editing: caret keys, selection and the clipboard. The field is drawn and
pointed at here, so that it has the game's fallback fonts, scale and pointer.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING

import pygame
from pygame import Rect

from game.draw import text, theme
from game.ui.kit import shortcuts
from game.ui.kit.frame import Frame, Hit
from game.ui.kit.layout import centred, padded

if TYPE_CHECKING:
    from pygame_gui import UIManager
    from pygame_gui.elements import UITextEntryLine

_EDITING = (
    "Ctrl+A", "Ctrl+C", "Ctrl+V", "Ctrl+X", "Ctrl+Left", "Ctrl+Right",
    "Ctrl+Shift+Left", "Ctrl+Shift+Right",
)  # fmt: skip
_PASSED_ON = (
    "Enter", "Esc", "Tab", "Up", "Down", "PageUp", "PageDown", *(f"F{n}" for n in range(1, 13))
)  # fmt: skip


@cache
def _manager() -> "UIManager":
    from pygame_gui import UIManager

    return UIManager((200, 50), enable_live_theme_updates=False)


def _new_editor() -> "UITextEntryLine":
    from pygame_gui.elements import UITextEntryLine

    editor = UITextEntryLine(Rect(0, 0, 200, 50), _manager())
    editor.kill()  # type: ignore[no-untyped-call]
    editor.drawable_shape = None
    editor.is_focused = True
    return editor


class TextField:
    """Keep one for each field, and draw it with `gui.field`. It starts with all text selected."""

    def __init__(
        self,
        value: str = "",
        *,
        placeholder: str = "",
        on_change: Callable[[str], object] | None = None,
        on_enter: Callable[[str], object] | None = None,
    ) -> None:
        self.placeholder = placeholder
        self._on_change = on_change
        self._on_enter = on_enter
        self._first_value = value
        self._made: UITextEntryLine | None = None
        self._shift = 0

    @property
    def _editor(self) -> "UITextEntryLine":
        # Made late, because it needs a window and a screen may be built before there is one.
        if self._made is None:
            self._made = _new_editor()
            self._made.text = self._first_value
            self.select_all()
        return self._made

    @property
    def value(self) -> str:
        return self._first_value if self._made is None else self._made.text

    @value.setter
    def value(self, value: str) -> None:
        self._editor.text = value
        self._select(len(value), len(value))

    def select_all(self) -> None:
        self._select(0, len(self.value))

    def _select(self, start: int, caret: int) -> None:
        self._editor.select_range = [start, caret]
        self._editor.edit_position = caret

    def take(self, event: pygame.Event) -> bool:
        """Edit by a key or typed text, and say whether it was meant for the field."""
        if event.type == pygame.KEYDOWN:
            if self._on_enter and shortcuts.matches("Enter", event):
                if not event.repeat:
                    self._on_enter(self.value)
                return True
            if not _is_editing_key(event):
                return False
        before = self.value
        self._editor.process_event(event)
        if self._on_change and self.value != before:
            self._on_change(self.value)
        return True

    def draw(self, gui: Frame, rect: Rect) -> None:
        focused = gui.app.top.focus is self
        inside, size = padded(rect, gui.px(10), 0), gui.px(theme.BODY)
        gui.fields.append(self)
        hit = Hit(rect, self.placeholder, on_drag=partial(self._point, gui, inside.left))
        border = theme.FAINT if gui.add(hit) else theme.BORDER
        gui.box(rect, theme.WELL, theme.ACCENT if focused else border)
        caret = self._offset(self._editor.edit_position, size) if focused else 0
        overflow = max(0, text.width(self.value, size) - inside.width)
        self._shift = min(max(self._shift, caret - inside.width), caret, overflow)
        line = centred(inside, inside.width, gui.line_height()).move(-self._shift, 0)
        with gui.clipped(inside.inflate(gui.px(4), 0)):
            if focused:
                start, end = sorted(self._offset(at, size) for at in self._editor.select_range)
                selection = Rect(line.left + start, line.top, end - start, line.height)
                gui.box(selection, theme.faded(theme.ACCENT, 0.35), radius=2)
            line.width += overflow
            gui.text(line, self.value or self.placeholder, colour=self._ink())
            if focused:
                bar = Rect(line.left + caret, line.top, gui.px(1.4), line.height)
                gui.box(bar, theme.TEXT, radius=0)
                gui.app.place_input_method(bar)

    def _ink(self) -> theme.Colour:
        return theme.TEXT if self.value else theme.FAINT

    def _offset(self, index: int, size: int) -> int:
        return text.width(self.value[:index], size)

    def _point(self, gui: Frame, left: int, event: pygame.Event) -> None:
        gui.app.top.focus = self
        x, size = event.pos[0] - left + self._shift, gui.px(theme.BODY)
        index = min(range(len(self.value) + 1), key=lambda at: abs(self._offset(at, size) - x))
        if event.type == pygame.MOUSEMOTION:
            self._select(self._editor.select_range[0], index)
        elif event.clicks > 1:
            self.select_all()
        else:
            self._select(index, index)


def _is_editing_key(event: pygame.Event) -> bool:
    if any(event.key in shortcuts.parse(name).codes for name in _PASSED_ON):
        return False
    # Windows reports AltGr, which types signs such as the backslash, as Ctrl and Alt.
    if event.mod & shortcuts.modifier_masks()["Ctrl"] and not event.mod & pygame.KMOD_ALT:
        return any(shortcuts.matches(name, event) for name in _EDITING)
    return True
