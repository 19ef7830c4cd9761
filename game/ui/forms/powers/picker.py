"""Gives a stat block powers, and takes them away."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from pygame import Rect

from game.battle.model.powers import Power
from game.draw.primitives import theme
from game.files.toml.values import folded
from game.files.units.powers import MOST_POWERS, load_powers
from game.ui.forms.powers.listing import ROW_HEIGHT, draw_power
from game.ui.kit.dialogs import Answer, Dialog
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, cut_left, cut_right, padded
from game.ui.kit.scroll import Scroll
from game.ui.presenters.sheet import Sheet
from game.util.words import counted, sentence

_ROWS_SHOWN = 8


class PowerPicker(Dialog):
    """Lists the powers that it has, then the rest."""

    def __init__(
        self, powers: Sequence[Power], on_done: Callable[[tuple[Power, ...]], object], sheet: Sheet
    ) -> None:
        self._chosen = {folded(power.name): power for power in powers}
        rest = {key: power for key, power in load_powers().items() if key not in self._chosen}
        self._offered = list((self._chosen | rest).items())
        self._on_done, self._scroll, self._sheet = on_done, Scroll(), sheet

    def draw(self, gui: Gui) -> None:
        done = Answer("Done", lambda: self._on_done(tuple(self._chosen.values())), "primary")
        size = gui.px(720), gui.px(ROW_HEIGHT * (_ROWS_SHOWN + 0.5))
        body = self.frame(gui, "Powers", size, [Answer("Cancel"), self.closing(done)])
        heights = [gui.px(ROW_HEIGHT)] * len(self._offered)
        gui.scroll_list(body, self._scroll, heights, partial(self._row, gui))

    def _row(self, gui: Gui, index: int, rect: Rect) -> None:
        key, power = self._offered[index]
        power, has = self._chosen.get(key, power), key in self._chosen
        toggle, label = partial(self._toggle, key, power), sentence(power.name)
        if gui.area(rect, toggle, label=label, tooltip=power.description):
            gui.box(rect, theme.RAISED)
        inside = padded(rect, gui.gap, gui.px(6))
        gui.checkbox(cut_left(inside, gui.px(30)), "", has, lambda _: toggle())
        uses = centred(cut_right(inside, gui.px(132), gui.gap), gui.px(132), gui.row)
        if has:
            self._draw_uses(gui, uses, key, power)
        draw_power(gui, inside, self._sheet, power)

    def _draw_uses(self, gui: Gui, rect: Rect, key: str, power: Power) -> None:
        counts = sorted({*range(1, 10), power.uses or 1})
        options: dict[int | None, str] = {n: counted(n, "use") for n in counts}

        def allow(uses: int | None) -> None:
            self._chosen[key] = replace(power, uses=uses)

        gui.dropdown(rect, options | {None: "At will"}, power.uses, allow, tooltip="In one fight")

    def _toggle(self, key: str, power: Power) -> None:
        if self._chosen.pop(key, None) is None and len(self._chosen) < MOST_POWERS:
            self._chosen[key] = power
