"""One house rule on the screen: its name, its help, its control and the way back to the usual."""

from functools import partial
from math import ceil

from pygame import Rect

from game.draw.primitives import theme
from game.rules.log.house_rule_guide import Entry, value_words
from game.ui.forms.house_rules.editing import KINDS, USUAL, Editing, bounds
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, columns, cut_bottom, cut_left, cut_right, cut_top, padded

_ROW = 52
_CONTROL = 176
_ACROSS = 5
_READING = 20
_TAG = "not checked against a rulebook"
_UNCHECKED = "The usual value is the common one, but has not been checked against a rulebook."


def row_height(gui: Gui, editing: Editing, entry: Entry) -> int:
    return gui.px(_ROW) + (_list_height(gui, editing, entry) if entry.key in editing.lists else 0)


def _list_height(gui: Gui, editing: Editing, entry: Entry) -> int:
    lines = ceil(len(editing[entry.key] or ()) / _ACROSS)
    return gui.row + 2 * gui.gap + gui.px(_READING) * lines


def _draw_list(gui: Gui, rect: Rect, editing: Editing, entry: Entry) -> None:
    """The field, and under it what each of its numbers is taken to mean."""
    gui.field(cut_top(rect, gui.row, gui.gap), editing.lists[entry.key])
    name, first = entry.places
    for index, number in enumerate(editing[entry.key] or ()):
        line = Rect(rect.topleft, (rect.width, gui.px(_READING)))
        cell = columns(line.move(0, index // _ACROSS * line.height), _ACROSS)[index % _ACROSS]
        gui.text(cell, f"{name.format(first + index)} {number:,}", theme.SMALL, theme.MUTED)


def draw_row(gui: Gui, rect: Rect, editing: Editing, entry: Entry) -> None:
    gui.box(cut_bottom(rect, max(1, gui.px(1))), theme.RAISED, radius=0)
    if field := editing.lists.get(entry.key):
        _draw_list(gui, cut_bottom(rect, _list_height(gui, editing, entry)), editing, entry)
    else:
        place = cut_right(rect, gui.px(_CONTROL), gui.gap)
        _draw_control(gui, centred(place, place.width, gui.row), editing, entry)
    if not editing.is_usual(entry.key):
        usual = USUAL[entry.key]
        label = "Usual list" if field else f"Usually {value_words(entry, usual)}"
        place = cut_right(rect, gui.button_width(label, "undo") - gui.gap, gui.px(4))
        gui.button(
            centred(place, place.width, gui.px(30)), label, partial(editing.set, entry.key, usual),
            icon="undo", style="quiet", tooltip="Go back to the usual value.",
        )  # fmt: skip
    words = padded(rect, 0, gui.px(6))
    _draw_label(gui, cut_top(words, gui.px(21)), entry, editing.is_usual(entry.key))
    gui.text(words, entry.help, theme.SMALL, theme.MUTED)


def _draw_label(gui: Gui, rect: Rect, entry: Entry, usual: bool) -> None:
    drawn = gui.text(rect, entry.label, colour=theme.TEXT if usual else theme.ACCENT, bold=True)
    if entry.unchecked:
        cut_left(rect, drawn.width + gui.gap)
        tag = cut_left(rect, gui.text_width(_TAG, theme.SMALL) + gui.px(12))
        gui.area(tag, tooltip=_UNCHECKED)
        gui.box(centred(tag, tag.width, gui.px(18)), theme.RAISED, radius=4)
        gui.text(tag, _TAG, theme.SMALL, theme.MUTED, align="centre")


def _draw_control(gui: Gui, rect: Rect, editing: Editing, entry: Entry) -> None:
    value, change = editing[entry.key], partial(editing.set, entry.key)
    if entry.choices and len(entry.choices) > 2:
        gui.dropdown(rect, entry.choices, value, change)
    elif entry.choices:
        gui.segmented(rect, entry.choices, value, change)
    elif isinstance(value, bool):
        gui.segmented(rect, {True: "On", False: "Off"}, value, change)
    else:
        low, high = bounds(KINDS[entry.key])
        gui.stepper(rect, value, change, low=low, high=high)
