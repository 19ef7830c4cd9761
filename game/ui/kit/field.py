"""A line of text entry, with a caret, a selection and the clipboard."""

import re
from collections.abc import Callable
from functools import partial
from unicodedata import normalize

import pygame
from pygame import Rect

from game.draw.primitives import text, theme
from game.ui.kit import shortcuts
from game.ui.kit.clipboard import clipboard_text
from game.ui.kit.frame import Frame, Hit
from game.ui.kit.layout import centred, padded

_CTRL_OR_CMD = pygame.KMOD_CTRL | pygame.KMOD_GUI
_EDITING = (
    "Ctrl+A", "Ctrl+C", "Ctrl+V", "Ctrl+X", "Ctrl+Left", "Ctrl+Right",
    "Ctrl+Shift+Left", "Ctrl+Shift+Right",
)  # fmt: skip
_PASSED_ON = ("Enter", "Esc", "Tab", "Up", "Down", "PageUp", "PageDown")
_NUMBER_SO_FAR = re.compile(r"[-+=\d.,/d ]*")
_DICE_SO_FAR = re.compile(r".*d\d+ *")


class TextField:
    """Keep one for each field, and draw it with `gui.field`. It starts with all text selected."""

    def __init__(
        self,
        value: str = "",
        *,
        placeholder: str = "",
        on_change: Callable[[str], object] | None = None,
        on_enter: Callable[[str], object] | None = None,
        on_paste: Callable[[str], bool] | None = None,
        is_number: bool = False,
        signs: str = "",
    ) -> None:
        """`on_paste` may take what is pasted for itself, and then returns True.

        `is_number` is for numbers and dice, which may begin with one of `signs`.
        """
        self._is_number, self._signs = is_number, signs
        self.placeholder = placeholder
        self._on_paste = on_paste
        self._on_change = on_change
        self._on_enter = on_enter
        self._value = value
        """As it is shown, with whatever is being composed."""
        self._composed = range(0)
        """Where an input method's unfinished text lies."""
        self._anchor, self._caret = 0, len(value)
        """The selection lies between the two."""
        self._shift = 0

    @property
    def value(self) -> str:
        return self._value[: self._composed.start] + self._value[self._composed.stop :]

    @value.setter
    def value(self, value: str) -> None:
        self._value, self._composed = value, range(0)
        self._move(len(value))

    @property
    def composition(self) -> str:
        """What an input method, as for Chinese or Japanese, has yet to finish."""
        return self._value[self._composed.start : self._composed.stop]

    def wants_digit(self, typed: str) -> bool:
        """Whether a digit's key means its digit here, though it has typed this instead."""
        before = self._value[: min(self._anchor, self._caret)]
        signs = "+-" if _DICE_SO_FAR.fullmatch(before) else "" if before else self._signs
        return self._is_number and bool(_NUMBER_SO_FAR.fullmatch(before)) and typed not in signs

    def select_all(self) -> None:
        self._anchor, self._caret = 0, len(self._value)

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
        if event.type == pygame.KEYDOWN:
            self._press(event.key, event.mod)
        elif event.type == pygame.TEXTEDITING:
            self._compose(event.text, event.start + event.length)
        elif event.type == pygame.TEXTINPUT and event.text:
            self._compose("", 0)
            # An input method types digits and signs in their wide forms.
            self._replace_selection(
                normalize("NFKC", event.text) if self._is_number else event.text
            )
        if self._on_change and self.value != before:
            self._on_change(self.value)
        return True

    def _compose(self, unfinished: str, caret: int) -> None:
        if self._composed:
            self._anchor, self._caret = self._composed.start, self._composed.stop
        elif not unfinished:
            return
        start = min(self._anchor, self._caret)
        self._replace_selection(unfinished)
        self._composed = range(start, self._caret)
        self._move(min(start + max(caret, 0), self._caret))

    def _press(self, key: int, modifiers: int) -> None:
        start, end = sorted((self._anchor, self._caret))
        selects, jumps = bool(modifiers & pygame.KMOD_SHIFT), modifiers & _CTRL_OR_CMD
        if key == pygame.K_HOME or (key == pygame.K_LEFT and jumps):
            self._move(0, selects)
        elif key == pygame.K_END or (key == pygame.K_RIGHT and jumps):
            self._move(len(self._value), selects)
        elif key in (pygame.K_LEFT, pygame.K_RIGHT):
            edge, step = (start, -1) if key == pygame.K_LEFT else (end, 1)
            self._move(self._caret + step if selects or start == end else edge, selects)
        elif key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            if start == end:
                self._move(start + (1 if key == pygame.K_DELETE else -1), True)
            self._replace_selection("")
        elif jumps and not modifiers & pygame.KMOD_ALT:
            if key == pygame.K_a:
                self.select_all()
            if key in (pygame.K_c, pygame.K_x) and start < end:
                pygame.scrap.put_text(self._value[start:end])
            if key == pygame.K_x:
                self._replace_selection("")
            elif key == pygame.K_v:
                self._paste(clipboard_text())

    def _paste(self, copied: str) -> None:
        if not (self._on_paste and self._on_paste(copied)):
            self._replace_selection(copied.strip("\n").replace("\n", " "))

    def _move(self, caret: int, selects: bool = False) -> None:
        self._caret = min(max(caret, 0), len(self._value))
        if not selects:
            self._anchor = self._caret

    def _replace_selection(self, typed: str) -> None:
        start, end = sorted((self._anchor, self._caret))
        self._value = self._value[:start] + typed + self._value[end:]
        self._move(start + len(typed))

    def draw(self, gui: Frame, rect: Rect) -> None:
        focused = gui.app.top.focus is self
        inside, size = padded(rect, gui.px(10), 0), gui.px(theme.BODY)
        gui.fields.append(self)
        hit = Hit(rect, self.placeholder, on_drag=partial(self._point, gui, inside.left))
        border = theme.FAINT if gui.add(hit) else theme.BORDER
        gui.box(rect, theme.WELL, theme.ACCENT if focused else border)
        caret = self._offset(self._caret, size) if focused else 0
        overflow = max(0, text.width(self._value, size) - inside.width)
        self._shift = min(max(self._shift, caret - inside.width), caret, overflow)
        line = centred(inside, inside.width, gui.line_height()).move(-self._shift, 0)
        with gui.clipped(inside.inflate(gui.px(4), 0)):
            if focused:
                start, end = sorted(self._offset(at, size) for at in (self._anchor, self._caret))
                selection = Rect(line.left + start, line.top, end - start, line.height)
                gui.box(selection, theme.faded(theme.ACCENT, 0.35), radius=2)
            line.width += overflow
            gui.text(line, self._value or self.placeholder, colour=self._ink())
            self._underline(gui, line, partial(self._offset, size=size))
            if focused:
                bar = Rect(line.left + caret, line.top, gui.px(1.4), line.height)
                gui.box(bar, theme.TEXT, radius=0)
                gui.app.place_input_method(bar)

    def _underline(self, gui: Frame, line: Rect, offset: Callable[[int], int]) -> None:
        """Marks the composition. `offset` gives a letter's place along the line."""
        if self._composed:
            left, right = offset(self._composed.start), offset(self._composed.stop)
            stroke = Rect(line.left + left, 0, right - left, gui.px(2))
            gui.box(stroke.move_to(bottom=line.bottom), theme.ACCENT, radius=0)

    def _ink(self) -> theme.Colour:
        return theme.TEXT if self._value else theme.FAINT

    def _offset(self, index: int, size: int) -> int:
        return text.width(self._value[:index], size)

    def _point(self, gui: Frame, left: int, event: pygame.Event) -> None:
        gui.app.top.focus = self
        x, size = event.pos[0] - left + self._shift, gui.px(theme.BODY)
        index = min(range(len(self.value) + 1), key=lambda at: abs(self._offset(at, size) - x))
        if event.type != pygame.MOUSEMOTION and event.clicks > 1:
            self.select_all()
        else:
            self._move(index, selects=event.type == pygame.MOUSEMOTION)


def _is_editing_key(event: pygame.Event) -> bool:
    if shortcuts.name_of(event.key) in _PASSED_ON:
        return False
    if shortcuts.is_command(event):
        return any(shortcuts.matches(name, event) for name in _EDITING)
    return True
