"""Choosing the table's display, and matching its scale to a bank card or a ruler."""

from functools import partial
from typing import Any

from pygame import Rect

from game.draw.primitives import theme
from game.draw.table.placement import draw_gauge
from game.files.settings import (
    LARGEST_CELL_MM,
    LEAST_PER_INCH,
    MM_PER_INCH,
    MOST_PER_INCH,
    SMALLEST_CELL_MM,
    TableMode,
    TableSettings,
    WindowPlace,
)
from game.ui.features.table.table import Table
from game.ui.kit.form import Check, Choice, Field, Form, Number
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, cut_bottom, cut_left, cut_right, cut_top, padded
from game.ui.kit.menu_item import Action
from game.ui.shell.app import AppScreen
from game.ui.shell.windows import Display, displays, find_display

_CELLS = {25.4: "1 inch", 50.8: "2 inches", 76.2: "3 inches", 25.0: "25 mm"}
_FLIPS = {
    (False, False): "No",
    (True, False): "Left to right",
    (False, True): "Top to bottom",
    (True, True): "Both ways",
}
_ADVICE = (
    "Give the display's diagonal, or match a bank card or a ruler. Each display is remembered."
)
_FINE, _COARSE = 1.002, 1.02
_MATCHING_ADVICE = (
    "Lay a bank card on the orange one and use the arrow keys until they match. Hold Shift for "
    "larger steps. A ruler along each scale is more exact."
)
_AXES = (
    ("Across", "Left", "Right", "Narrower", "Wider"),
    ("Down", "Up", "Down", "Shorter", "Taller"),
)


def ready_display(settings: TableSettings) -> Display | None:
    """The display used last time, if it is still there and calibrated."""
    return find_display(settings.display) if settings.display in settings.calibrations else None


def ask_for_setup(table: Table, then: Action) -> None:
    """Opens the table as the GM says, and goes on with `then`."""
    settings, found = table.settings, displays()
    display = find_display(settings.display)
    usual: TableMode = "full-screen" if len(found) > 1 else "main-window"
    listed = settings.cell_mm in _CELLS
    fields: list[Field] = [
        Number("diagonal", "Diagonal, in inches", None, 5, 400, whole=False, optional=True,
               placeholder="As calibrated" if ready_display(settings) else "Such as 55",
               unit='in|inch|inches|"|”'),
        Check("match", "Match a card or a ruler"),
        Choice("display", "Display", {each: _name(each, settings) for each in found},
               display or found[-1]),
        Choice("mode", "Show it", _modes(len(found)), settings.mode if display else usual),
        Choice("cell", "One cell is", _CELLS, settings.cell_mm if listed else MM_PER_INCH),
        Number("other", "Or any size, in mm", None if listed else settings.cell_mm,
               SMALLEST_CELL_MM, LARGEST_CELL_MM, whole=False, optional=True, unit="mm"),
        Choice("units", "Distances in", {"feet": "Feet", "metres": "Metres"}, settings.units),
        Choice("flips", "Mirror for a projector", _FLIPS, (settings.flip_x, settings.flip_y)),
    ]  # fmt: skip
    submit = partial(_set_up, table, then)
    table.app.push(Form("The table screen", fields, submit, submit="Open", message=_ADVICE))


def _modes(display_count: int) -> dict[TableMode, str]:
    modes: dict[TableMode, str] = {
        "full-screen": "Full screen",
        "window": "In a movable window",
        "main-window": "In this window, switching with T",
    }
    return {
        mode: name for mode, name in modes.items() if display_count > 1 or mode != "full-screen"
    }


def _name(display: Display, settings: TableSettings) -> str:
    per_inch = settings.calibrations.get(display.key)
    size = f", {display.diagonal(per_inch):.1f} in" if per_inch else ""
    return f"{display.place + 1}: {display.size[0]} × {display.size[1]}{size}"


def _set_up(table: Table, then: Action, values: dict[str, Any]) -> str | None:
    display, calibrations = values["display"], table.settings.calibrations
    if display not in displays():
        return "That display is no longer connected."
    if values["diagonal"]:
        per_inch = display.per_inch(values["diagonal"])
        if not LEAST_PER_INCH <= per_inch[0] <= MOST_PER_INCH:
            return f"That diagonal would make {per_inch[0]:.0f} pixels an inch. Is it in inches?"
        calibrations = calibrations | {display.key: per_inch}
    moved = (display, values["mode"]) != (table.display, table.settings.mode)
    if display.key != table.settings.display:
        table.change(window=WindowPlace())
    table.change(
        display=display.key, mode=values["mode"], calibrations=calibrations,
        cell_mm=values["other"] or values["cell"], units=values["units"],
        flip_x=values["flips"][0], flip_y=values["flips"][1],
    )  # fmt: skip
    if moved:
        table.open(display)
    if values["match"] or display.key not in calibrations:
        table.app.push(Calibration(table, display, then))
    else:
        then()
    return None


class Calibration(AppScreen):
    overlay = True

    def __init__(self, table: Table, display: Display, then: Action) -> None:
        self._table, self._display, self._then = table, display, then
        self._per_inch = list(table.per_inch)
        self._here = table.window is None
        """The main window shows the gauge."""

    def opened(self) -> None:
        self._step(0, 1)

    def closed(self) -> None:
        self._table.gauge = None

    def _step(self, axis: int, factor: float) -> None:
        wanted = self._per_inch[axis] * factor
        self._per_inch[axis] = min(MOST_PER_INCH, max(LEAST_PER_INCH, wanted))
        self._table.gauge = self._per_inch[0], self._per_inch[1]

    def _keep(self) -> None:
        table = self._table
        table.change(calibrations=table.settings.calibrations | {self._display.key: table.gauge})
        self.close()
        self._then()

    def _cancel(self) -> None:
        self.close()
        if self._display.key not in self._table.settings.calibrations:
            self._table.close()

    def draw(self, gui: Gui) -> None:
        panel = centred(gui.rect, gui.px(440), gui.px(290))
        if self._here:
            density = self.app.density
            draw_gauge(gui.surface, (self._per_inch[0] * density, self._per_inch[1] * density))
            panel.bottomright = padded(gui.rect, gui.px(16)).bottomright
        else:
            gui.box(gui.rect, theme.faded(theme.BLACK, 0.55), radius=0)
        gui.panel(panel, radius=14, shadow=18)
        body = padded(panel, gui.px(22))
        gui.text(
            cut_top(body, gui.px(26), gui.gap), "Match a card or a ruler", theme.LARGE, bold=True
        )
        gui.paragraph(cut_top(body, gui.px(66), gui.gap), _MATCHING_ADVICE, colour=theme.MUTED)
        for axis in (0, 1):
            self._draw_axis(gui, cut_top(body, gui.row, gui.gap), axis)
        foot = cut_bottom(body, gui.row)
        done, cancel = (cut_right(foot, gui.px(88), gui.gap) for _ in range(2))
        gui.button(done, "Done", self._keep, style="primary", key="Enter")
        gui.button(cancel, "Cancel", self._cancel, key="Esc")
        diagonal = self._display.diagonal((self._per_inch[0], self._per_inch[1]))
        gui.text(foot, f"{diagonal:.1f} inches diagonally", colour=theme.MUTED)

    def _draw_axis(self, gui: Gui, rect: Rect, axis: int) -> None:
        name, less_key, more_key, less, more = _AXES[axis]
        gui.text(cut_left(rect, gui.px(80)), name)
        for cut, label, icon, key, sign in (
            (cut_left, less, "minus", less_key, -1),
            (cut_right, more, "plus", more_key, 1),
        ):
            step = partial(self._step, axis, _FINE**sign)
            gui.button(cut(rect, gui.row), label, step, icon=icon, key=key, repeat=True)
            gui.bind(f"Shift+{key}", partial(self._step, axis, _COARSE**sign), repeat=True)
        pixels = self._per_inch[axis] * self._table.density
        gui.text(rect, f"{pixels:.2f} pixels an inch", align="centre")
