"""The controls of a long form, each of which keeps one value."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from pygame import Rect

from game.draw.primitives import theme
from game.ui.kit.field import TextField
from game.ui.kit.gui import Gui
from game.ui.kit.layout import padded
from game.ui.kit.text_area import TextArea


class Entry(ABC):
    """A labelled control."""

    field: TextField | None = None
    has_caption = True

    def __init__(self, label: str, usual: object, tip: str) -> None:
        self.label, self.tip, self._usual = label, tip, usual
        self.disabled = ""
        """Why it does not apply. Its value is then the usual one."""

    @property
    def value(self) -> Any:
        return self._usual if self.disabled else self._given()

    @property
    def problem(self) -> str:
        """What is wrong with what it holds."""
        return ""

    def draw(self, gui: Gui, rect: Rect) -> None:
        if not self.disabled:
            self._draw(gui, rect)
            return
        gui.area(rect, tooltip=self.disabled)
        if self.has_caption:
            gui.box(rect, None, theme.RAISED)
        else:
            mark = padded(rect.move_to(width=gui.px(20)), 0, (rect.height - gui.px(20)) // 2)
            gui.box(mark, None, theme.RAISED, radius=5)
            gui.text(padded(rect, gui.px(30), 0), self.label, colour=theme.FAINT)

    @abstractmethod
    def _given(self) -> object: ...

    @abstractmethod
    def _draw(self, gui: Gui, rect: Rect) -> None: ...


class TextEntry(Entry):
    """A field and its parser. With a `hint` it may be left empty, and then means `usual`.

    While its text is untouched, or will not do, its value is the one that it started with.
    """

    field: TextField

    def __init__(
        self,
        label: str,
        value: Any,
        parse: Callable[[str], object],
        hint: str = "",
        usual: object = None,
        *,
        show: Callable[[Any], object] = str,
        tip: str = "",
        lines: bool = False,
    ) -> None:
        super().__init__(label, usual, tip)
        self._start, self._parse = value, parse
        is_blank = value is None or (hint and value == usual and not usual)
        self._shown = text = "" if is_blank else str(show(value))
        self.field = TextArea(text, None, hint) if lines else _field_for(parse, text, hint)

    def _read(self) -> object:
        if self.field.value == self._shown and self._start is not None:
            return self._start
        typed = self.field.value.strip()
        return self._parse(typed) if typed or not self.field.placeholder else self._usual

    def _given(self) -> object:
        try:
            return self._read()
        except ValueError:
            return self._usual if self._start is None else self._start

    @property
    def problem(self) -> str:
        try:
            self._read()
        except ValueError as error:
            return "" if self.disabled else f"{self.label}: {str(error).rstrip('.')}."
        return ""

    def _draw(self, gui: Gui, rect: Rect) -> None:
        gui.field(rect, self.field)


def _field_for(parse: Callable[[str], object], text: str, hint: str) -> TextField:
    """It is for numbers if its parser takes one, and no word."""

    def takes(*samples: str) -> bool:
        for sample in samples:
            with suppress(ValueError):
                parse(sample)
                return True
        return False

    is_number = takes("2", "20") and not takes("word")
    signs = "+-" if is_number and takes("-1", "-") else ""
    return TextField(text, placeholder=hint, is_number=is_number, signs=signs)


class ChoiceEntry(Entry):
    """One of `options`, each with its label. The first is the usual one."""

    def __init__(
        self, label: str, value: object, options: Mapping[Any, str], *, tip: str = ""
    ) -> None:
        super().__init__(label, next(iter(options)), tip)
        self.chosen, self.options = value, options

    def _given(self) -> object:
        return self.chosen

    def _draw(self, gui: Gui, rect: Rect) -> None:
        choose = partial(setattr, self, "chosen")
        if len(self.options) == 2 and sum(map(gui.button_width, self.options.values())) < rect.w:
            gui.segmented(rect, self.options, self.chosen, choose)
        else:
            gui.dropdown(rect, self.options, self.chosen, choose, tooltip=self.tip)


class TickEntry(Entry):
    has_caption = False

    def __init__(self, label: str, value: bool, tip: str = "") -> None:
        super().__init__(label, False, tip)
        self.chosen = value

    def _given(self) -> bool:
        return self.chosen

    def _draw(self, gui: Gui, rect: Rect) -> None:
        choose = partial(setattr, self, "chosen")
        gui.checkbox(rect, self.label, self.chosen, choose, tooltip=self.tip)


def values_of(entries: Mapping[Any, Entry]) -> dict[Any, Any]:
    return {key: entry.value for key, entry in entries.items()}


def signed(number: int) -> str:
    return f"{number:+d}"


def titled(words: tuple[str, ...], nothing: str = "") -> dict[str | None, str]:
    """Options that are their own labels, after one for None if `nothing` names it."""
    first: dict[str | None, str] = {None: nothing} if nothing else {}
    return first | {word: word.capitalize() for word in words}
