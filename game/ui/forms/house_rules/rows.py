"""House rules as they are being edited, and the row that shows and changes each one."""

import re
from functools import partial
from math import ceil
from typing import Any

from msgspec import inspect, structs
from pygame import Rect

from game.battle.model.house_rules import HouseRules
from game.draw.primitives import theme
from game.rules.log.house_rule_guide import ENTRIES, Entry, in_players_words, value_words
from game.ui.kit.field import TextField
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, columns, cut_bottom, cut_left, cut_right, cut_top, padded

USUAL = structs.asdict(HouseRules())
KINDS = {field.name: inspect.type_info(field.type) for field in structs.fields(HouseRules)}
_ROW = 52
_CONTROL = 176
_ACROSS = 5
_READING = 20
_TAG = "not checked against a rulebook"
_UNCHECKED = "The usual value is the common one, but has not been checked against a rulebook."


class Editing:
    def __init__(self, house: HouseRules) -> None:
        self._values = structs.asdict(house)
        self.lists = {
            key: TextField(value_words(ENTRIES[key], value), is_number=True)
            for key, value in self._values.items()
            if isinstance(value, tuple)
        }
        """Lists of numbers are typed."""

    def __getitem__(self, key: str) -> Any:
        """None for a list that cannot be read."""
        if key not in self.lists:
            return self._values[key]
        # A comma inside a number, as in 2,700, does not end it.
        words = re.sub(r",(?=\d{3}\b)", "", self.lists[key].value).replace(",", " ").split()
        readable = all(re.fullmatch("[0-9]{1,10}", word) for word in words)
        return tuple(map(int, words)) if readable else None

    def set(self, key: str, value: Any) -> None:
        if key in self.lists:
            self.lists[key].value = value_words(ENTRIES[key], value)
        else:
            self._values[key] = value

    def is_usual(self, key: str) -> bool:
        return bool(self[key] == USUAL[key])

    def result(self) -> HouseRules | str:
        """The rules, or why they won't do."""
        for key in self.lists:
            if wanted := _wanted(KINDS[key], self[key]):
                return f"“{ENTRIES[key].label}” takes {wanted}, with spaces between."
        try:
            return HouseRules(**{key: self[key] for key in USUAL})
        except ValueError as error:
            return in_players_words(str(error))


def bounds(kind: inspect.Type) -> tuple[int, int]:
    assert isinstance(kind, inspect.IntType)
    return kind.ge or 0, kind.le or 100


def _wanted(kind: inspect.Type, numbers: tuple[int, ...] | None) -> str | None:
    """What a list should hold, if it doesn't."""
    if isinstance(kind, inspect.TupleType):
        count, (low, high) = len(kind.item_types), bounds(kind.item_types[0])
    else:
        assert isinstance(kind, inspect.VarTupleType)
        count, (low, high) = None, bounds(kind.item_type)
    if numbers and count in (None, len(numbers)) and all(low <= n <= high for n in numbers):
        return None
    return f"{count or 'some'} whole numbers from {low} to {high:,}"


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
