"""The editor's widgets: its floating bars, its side panel and its small forms."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar

from pygame import Rect

from game.draw.primitives import theme
from game.draw.primitives.theme import Colour
from game.files.toml import values
from game.grid.grid import Grid, Layout
from game.ui.kit.form import Choice, Form, Number, Text
from game.ui.kit.gui import Gui, Style
from game.ui.kit.layout import centred, columns, cut_left, cut_right, cut_top, padded
from game.ui.kit.menu_item import Action
from game.ui.kit.scroll import BAR, Scroll
from game.ui.screens.editor.model.draft import EditError, History
from game.ui.screens.editor.model.grid_alignment import MOST_LINES

T = TypeVar("T")

_MARGIN = 12

PANEL_WIDTH = 268
_BAR_HEIGHT = 52
GESTURES = (
    ("Wheel", "Zoom"),
    ("Right drag", "Move the map"),
    ("Space+drag", "Move the map"),
)
LAYOUTS: dict[Layout, str] = {
    "square": "Squares",
    "pointy-odd": "Hex rows",
    "pointy-even": "Hex rows, first indented",
    "flat-odd": "Hex columns",
    "flat-even": "Hex columns, first lowered",
}
_USUAL: tuple[Layout, ...] = ("square", "pointy-odd", "flat-odd")


class Button(NamedTuple):
    label: str
    action: Action
    icon: str | None = None
    key: str | None = None
    style: Style = "normal"
    disabled: str | None = None

    def draw(self, gui: Gui, rect: Rect) -> None:
        label, action, icon, key, style, disabled = self
        gui.button(rect, label, action, icon=icon, key=key, style=style, disabled=disabled)


class Tick(NamedTuple):
    label: str
    checked: bool
    on_change: Callable[[bool], object]
    tooltip: str = ""


class Panel:
    """A side panel that scrolls if it must. Add the rows, then call `show`."""

    def __init__(self, gui: Gui, room: Rect) -> None:
        self.gui = gui
        self._room = room
        self._rows: list[tuple[int, int, Callable[[Rect], object]]] = []

    def add(self, draw: Callable[[Rect], object], height: int | None = None, gap: int = 8) -> None:
        """`height` is in pixels, and `gap` in units."""
        self._rows.append((height or self.gui.row, self.gui.px(gap), draw))

    def title(self, words: str) -> None:
        gui = self.gui
        self.add(lambda rect: gui.text(rect, words, theme.LARGE, bold=True), gui.px(26))

    def heading(self, words: str) -> None:
        gui = self.gui

        def draw(rect: Rect) -> None:
            gui.box(cut_top(rect, max(1, gui.px(1)), gui.gap), theme.BORDER, radius=0)
            gui.text(rect, words, bold=True)

        self.add(draw, gui.px(32), 4)

    def note(self, words: str, colour: Colour = theme.MUTED) -> None:
        gui = self.gui
        width = self._room.width - gui.px(2 * _MARGIN + BAR)
        height = gui.paragraph_height(words, width, theme.SMALL)
        self.add(lambda r: gui.paragraph(cut_left(r, width), words, theme.SMALL, colour), height)

    def buttons(self, *buttons: Button) -> None:
        gui = self.gui
        widths = [gui.button_width(each.label, each.icon) for each in buttons]
        for each in buttons:
            # Bound here too, so that the key works while the row is scrolled out of sight.
            if each.key and not each.disabled:
                gui.bind(each.key, each.action, each.label)

        def draw(rect: Rect) -> None:
            for place, each in zip(columns(rect, widths, gui.px(6)), buttons, strict=True):
                each.draw(gui, place)

        self.add(draw, gap=6)

    def checkbox(
        self, label: str, checked: bool, on_change: Callable[[bool], object], tooltip: str = ""
    ) -> None:
        self.checkboxes(Tick(label, checked, on_change, tooltip))

    def checkboxes(self, *ticks: Tick) -> None:
        """One, or two side by side in the columns of a labelled row."""

        def draw(rect: Rect) -> None:
            places = columns(rect, (2, 3)[: len(ticks)])
            for place, (label, checked, on_change, tooltip) in zip(places, ticks, strict=True):
                self.gui.checkbox(place, label, checked, on_change, tooltip=tooltip)

        self.add(draw, self.gui.px(24))

    def segmented(
        self, options: Mapping[T, str], value: T, on_change: Callable[[T], object]
    ) -> None:
        self.add(lambda rect: self.gui.segmented(rect, options, value, on_change))

    def dropdown(
        self, options: Mapping[T, str], value: T, on_change: Callable[[T], object]
    ) -> None:
        self.add(lambda rect: self.gui.dropdown(rect, options, value, on_change))

    def labelled(self, label: str, draw: Callable[[Rect], object]) -> None:
        def row(rect: Rect) -> None:
            self.gui.text(cut_left(rect, self.gui.px(100)), label, colour=theme.MUTED)
            draw(rect)

        self.add(row)

    def show(self, scroll: Scroll) -> None:
        gui, heights = self.gui, [height + gap for height, gap, _ in self._rows]
        heights[-1] = self._rows[-1][0]
        rect = cut_top(self._room.copy(), sum(heights) + 2 * gui.px(_MARGIN))
        gui.panel(rect)

        def draw(index: int, place: Rect) -> None:
            height, _, draw_row = self._rows[index]
            draw_row(cut_top(place, height))

        gui.scroll_list(padded(rect, gui.px(_MARGIN)), scroll, heights, draw)


def under_bar(gui: Gui) -> Rect:
    room = padded(gui.rect, gui.gap)
    cut_top(room, gui.px(_BAR_HEIGHT), gui.gap)
    return room


def top_bar(gui: Gui) -> Rect:
    """Returns the row inside it."""
    bar = cut_top(padded(gui.rect, gui.gap), gui.px(_BAR_HEIGHT))
    gui.panel(bar)
    return centred(bar, bar.width - gui.px(18), gui.row)


def bar_buttons(gui: Gui, row: Rect, *buttons: Button) -> None:
    """From the right. Quiet ones show only their icons."""
    for each in buttons:
        width = gui.row if each.style == "quiet" else gui.button_width(each.label, each.icon)
        each.draw(gui, cut_right(row, width, gui.px(6)))


def hint_line(gui: Gui, strip: Rect, words: str) -> None:
    rect = centred(strip, min(strip.width, gui.text_width(words) + gui.px(30)), strip.height)
    gui.box(rect, theme.faded(theme.PANEL, 0.94), theme.BORDER, radius=15)
    gui.text(padded(rect, gui.px(12), 0), words, align="centre")


def undo_buttons(history: History[T], after: Action = lambda: None) -> tuple[Button, Button]:
    """Redo, then undo."""

    def button(label: str, key: str, step: Action, steps: list[T]) -> Button:
        word = label.lower()
        why_not = None if steps else f"There is nothing to {word}."
        return Button(label, lambda: (step(), after()), word, key, "quiet", why_not)

    return (
        button("Redo", "Ctrl+Shift+Z", history.redo, history.future),
        button("Undo", "Ctrl+Z", history.undo, history.past),
    )


def name_form(title: str, name: str, on_name: Callable[[str], str | None]) -> Form:
    """`on_name` refuses by returning the reason, or by raising it as an EditError."""

    def submit(typed: dict[str, Any]) -> str | None:
        try:
            return on_name(parsed("Name", values.name, typed["name"]))
        except EditError as error:
            return str(error)

    return Form(title, [Text("name", "Name", name)], submit)


def parsed(label: str, parse: Callable[[object], T], typed: str) -> T:
    try:
        return parse(typed)
    except ValueError as error:
        raise EditError(f"{label}: {error}.") from None


def mat_form(title: str, submit: str, grid: Grid, on_grid: Callable[[Grid], object]) -> Form:
    def done(typed: dict[str, Any]) -> None:
        on_grid(Grid(**typed))

    layouts = {layout: LAYOUTS[layout] for layout in (*_USUAL, grid.layout)}
    fields = (
        Choice("layout", "Grid", layouts, grid.layout),
        Number("width", "Columns", grid.width, 1, MOST_LINES),
        Number("height", "Rows", grid.height, 1, MOST_LINES),
    )
    return Form(title, fields, done, submit=submit, message="One cell is 5 ft.")
