"""Matching the table's scale to a bank card or a ruler."""

from functools import partial

from pygame import Rect

from game.draw.primitives import theme
from game.draw.table.gauge import draw_gauge
from game.files.settings import LEAST_PER_INCH, MOST_PER_INCH
from game.ui.features.table.displays import Display
from game.ui.features.table.table import Table
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, cut_bottom, cut_left, cut_right, cut_top, padded
from game.ui.kit.menu_item import Action
from game.ui.shell.app import AppScreen

_FINE, _COARSE = 1.002, 1.02
_ADVICE = (
    "Lay a bank card on the orange one and use the arrow keys until they match. Hold Shift for "
    "larger steps. A ruler along each scale is more exact."
)
_AXES = (
    ("Across", "Left", "Right", "Narrower", "Wider"),
    ("Down", "Up", "Down", "Shorter", "Taller"),
)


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
        gui.paragraph(cut_top(body, gui.px(66), gui.gap), _ADVICE, colour=theme.MUTED)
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
