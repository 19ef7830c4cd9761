"""Choosing the table's display and scale."""

from functools import partial
from typing import Any

from game.files.settings import (
    LARGEST_CELL_MM,
    LEAST_PER_INCH,
    MM_PER_INCH,
    MOST_PER_INCH,
    SMALLEST_CELL_MM,
    TableMode,
    TableSettings,
)
from game.ui.features.table.calibration import Calibration
from game.ui.features.table.displays import Display, displays, find_display
from game.ui.features.table.table import Table
from game.ui.kit.form import Check, Choice, Field, Form, Number
from game.ui.kit.menu_item import Action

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
