"""The floating bars that the editor's screens have in common."""

from typing import TypeVar

from pygame import Rect

from game.draw.primitives import theme
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, cut_right, cut_top, padded
from game.ui.kit.menu_item import Action
from game.ui.screens.editor.model.history import History
from game.ui.screens.editor.panel import Button

T = TypeVar("T")

PANEL_WIDTH = 268
_BAR_HEIGHT = 52
GESTURES = (
    ("Wheel", "Zoom"),
    ("Right drag", "Move the map"),
    ("Space+drag", "Move the map"),
)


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
        gui.button(
            cut_right(row, width, gui.px(6)), each.label, each.action,
            icon=each.icon, key=each.key, style=each.style, disabled=each.disabled,
        )  # fmt: skip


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
