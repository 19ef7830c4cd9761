"""A dialog of labelled fields."""

import contextlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias

from pygame import Rect

from game.draw.primitives import theme
from game.files.errors import FileError
from game.files.names import tidy_name
from game.files.toml.values import number, text, whole_number
from game.ui.kit.dialogs import Answer, Confirm, Dialog
from game.ui.kit.field import TextField
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, cut_bottom, cut_left, cut_top
from game.ui.kit.scroll import Scroll
from game.ui.kit.text_area import TextArea


@dataclass(frozen=True, slots=True)
class Text:
    name: str
    label: str
    value: str = ""
    placeholder: str = ""
    longest: int = 5000
    is_number: bool = False

    def read(self, typed: str) -> str:
        """Raises ValueError with a message for the user."""
        if len(typed) > self.longest:
            raise ValueError(f"{self.label} must be at most {self.longest} characters.")
        return tidy_name(typed)


@dataclass(frozen=True, slots=True)
class Paragraphs(Text):
    """Text of several lines. In it Enter begins a line, and Ctrl+Enter submits the form."""

    def read(self, typed: str) -> str:
        try:
            return text(typed, self.longest)
        except ValueError as error:
            raise ValueError(f"{self.label}: {error}.") from None


@dataclass(frozen=True, slots=True)
class Number:
    """A field for an int, or a float unless `whole`. Left empty, an `optional` one gives None."""

    name: str
    label: str
    value: float | None = None
    low: float = -9999
    high: float = 9999
    whole: bool = True
    optional: bool = False
    placeholder: str = ""
    unit: str = ""
    """A pattern for what may follow the number."""

    def read(self, typed: str) -> float | None:
        """Raises ValueError with a message for the user."""
        if not typed and self.optional:
            return None
        with contextlib.suppress(ValueError):
            if self.whole:
                return whole_number(typed, int(self.low), int(self.high), self.unit)
            return number(typed, self.low, self.high, self.unit)
        kind = "a whole number" if self.whole else "a number"
        raise ValueError(f"{self.label} must be {kind} from {self.low:g} to {self.high:g}.")


@dataclass(frozen=True, slots=True)
class Choice:
    name: str
    label: str
    options: Mapping[Any, str]
    """Each value's label."""
    value: Any


@dataclass(frozen=True, slots=True)
class Check:
    name: str
    label: str
    value: bool = False


Field: TypeAlias = Text | Number | Choice | Check


def _entry_for(field: Text | Number) -> TextField:
    shown = "" if field.value is None else str(field.value)
    if isinstance(field, Paragraphs):
        return TextArea(shown, None, field.placeholder)
    if isinstance(field, Text):
        return TextField(shown, placeholder=field.placeholder, is_number=field.is_number)
    signs = "+-" if field.low < 0 else ""
    return TextField(shown, placeholder=field.placeholder, is_number=True, signs=signs)


class Form(Dialog):
    """The dialog. `on_submit` gets the values by name, and returns None or an error to show."""

    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        on_submit: Callable[[dict[str, Any]], str | None],
        *,
        submit: str = "OK",
        message: str = "",
        others: Sequence[Answer] = (),
    ) -> None:
        """`others` are more buttons, each of which closes the form unread and runs its action."""
        self.title, self.message, self.error = title, message, ""
        self._fields, self._on_submit = fields, on_submit
        self._answers = [
            *map(self.closing, others),
            Answer("Cancel"),
            Answer(submit, self._submit, "primary"),
        ]
        self._chosen = {f.name: f.value for f in fields if isinstance(f, Choice | Check)}
        self._entries = {f.name: _entry_for(f) for f in fields if isinstance(f, Text | Number)}
        self._scroll = Scroll()
        self._current = 0
        self.focus = self._entries.get(fields[0].name)

    def cancel(self) -> None:
        """Asks first, if paragraphs would be lost."""
        long = (field for field in self._fields if isinstance(field, Paragraphs))
        typed = ((field, self._entries[field.name].value.strip()) for field in long)
        if not any(words and words != field.value.strip() for field, words in typed):
            super().cancel()
            return
        answers = [
            Answer("Discard", super().cancel, "danger"),
            Answer("Keep writing", style="primary"),
        ]
        self.app.push(Confirm("Discard what you wrote?", "It cannot be got back.", answers))

    def draw(self, gui: Gui) -> None:
        labels = min(gui.px(240), max(gui.text_width(field.label) for field in self._fields))
        is_wide = any(isinstance(field, Paragraphs) for field in self._fields)
        width = max(gui.px(640 if is_wide else 400), labels + gui.px(320))
        above, below = (
            gui.paragraph_height(words, width) + gui.gap if words else 0
            for words in (self.message, self.error)
        )
        heights = [
            (gui.px(130) if isinstance(field, Paragraphs) else gui.row) + gui.gap
            for field in self._fields
        ]
        if is_wide:
            gui.bind("Ctrl+Enter", self._submit)
        body = self.frame(gui, self.title, (width, above + sum(heights) + below), self._answers)
        if self.message:
            gui.paragraph(cut_top(body, above), self.message, colour=theme.MUTED)
        if self.error:
            gui.paragraph(cut_bottom(body, below).move(0, gui.gap), self.error, colour=theme.BAD)
        for index, field in enumerate(self._fields):
            if self.focus and self._entries.get(field.name) is self.focus:
                self._current = index
        gui.scroll_list(body, self._scroll, heights, partial(self._row, gui, labels))
        gui.bind("Tab", lambda: self._go_to(self._current + 1), repeat=True)
        gui.bind("Shift+Tab", lambda: self._go_to(self._current - 1), repeat=True)
        for key, step in (("Space", 1), ("Right", 1), ("Down", 1), ("Left", -1), ("Up", -1)):
            gui.bind(key, partial(self._cycle, step))

    def _row(self, gui: Gui, labels: int, index: int, rect: Rect) -> None:
        field, rect = self._fields[index], centred(rect, rect.width, rect.height - gui.gap)
        label = cut_left(rect, labels, 2 * gui.gap).move_to(height=gui.row)
        gui.area(label, partial(self._go_to, index), label=field.label)
        gui.text(label, field.label, colour=theme.TEXT if index == self._current else theme.MUTED)
        choose = partial(self._choose, index)
        if isinstance(field, Check):
            checked = self._chosen[field.name]
            gui.area(label, partial(choose, not checked), label=field.label)
            gui.checkbox(rect, "", checked, choose)
            rect = Rect(rect.left, rect.centery - gui.px(20) // 2, gui.px(20), gui.px(20))
        elif isinstance(field, Choice):
            fits = sum(map(gui.button_width, field.options.values())) <= rect.width
            widget = gui.segmented if fits else gui.dropdown
            widget(rect, field.options, self._chosen[field.name], choose)
        else:
            gui.field(rect, self._entries[field.name])
        if index == self._current and not self.focus:
            gui.box(rect, None, theme.ACCENT)

    def _go_to(self, index: int) -> None:
        self._current = index % len(self._fields)
        self._scroll.reveal(self._current)
        self.focus = self._entries.get(self._fields[self._current].name)
        if self.focus and not isinstance(self.focus, TextArea):
            self.focus.select_all()

    def _choose(self, index: int, value: Any) -> None:
        self._go_to(index)
        self._chosen[self._fields[index].name] = value

    def _cycle(self, step: int) -> None:
        field = self._fields[self._current]
        if isinstance(field, Choice | Check):
            values = list(field.options) if isinstance(field, Choice) else [False, True]
            now = self._chosen[field.name]
            place = values.index(now) + step if now in values else 0
            self._chosen[field.name] = values[place % len(values)]

    def _submit(self) -> None:
        values = self._chosen | {name: entry.value.strip() for name, entry in self._entries.items()}
        for index, field in enumerate(self._fields):
            if isinstance(field, Text | Number):
                try:
                    values[field.name] = field.read(str(values[field.name]))
                except ValueError as error:
                    self.error = str(error)
                    self._go_to(index)
                    return
        try:
            self.error = self._on_submit(values) or ""
        except FileError as error:
            self.error = str(error)
        if not self.error:
            self.close()
