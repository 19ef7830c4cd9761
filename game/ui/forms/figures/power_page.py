"""The figure form's page of powers."""

from functools import partial

from pygame import Rect

from game.battle.model.powers import Power
from game.draw.primitives import theme
from game.files.errors import FileError
from game.files.toml.values import folded
from game.files.units.powers import MOST_POWERS, load_powers
from game.files.units.written_powers import keep_power
from game.ui.forms.power_writing.form import PowerForm
from game.ui.forms.powers import PowerPicker, draw_power
from game.ui.kit.gui import Gui
from game.ui.kit.layout import padded
from game.ui.kit.menu_item import MenuItem
from game.ui.kit.paged_form import Row, cut_icon_button, heading, remark
from game.ui.kit.screen import Screen
from game.ui.presenters.powers import supply_text
from game.ui.presenters.sheet import Sheet
from game.util.words import sentence


class PowerPage:
    """The page of a figure's powers. It changes `powers` in place."""

    def __init__(self, form: Screen, powers: list[Power], sheet: Sheet) -> None:
        self._form, self._powers, self._sheet = form, powers, sheet

    def rows(self) -> list[Row]:
        full = f"The most is {MOST_POWERS}." if len(self._powers) >= MOST_POWERS else None
        choose = MenuItem("Choose powers…", self._choose, icon="search")
        write = MenuItem("Write a power…", partial(self._edit, None), icon="plus", disabled=full)
        rows = [Row(58, partial(self._draw_row, power)) for power in self._powers]
        none = remark("None. A power is a spell, a breath, a gaze or the like.")
        return [heading("Powers", "", choose, write), *(rows or [none])]

    def _draw_row(self, power: Power, gui: Gui, rect: Rect) -> None:
        rect.height -= gui.px(6)
        gui.box(rect, None, theme.RAISED)
        rect = padded(rect, gui.px(10), gui.px(6))
        remove = partial(self._powers.remove, power)
        cut_icon_button(gui, rect, f"Remove {power.name}", "trash", remove)
        cut_icon_button(gui, rect, f"Edit {power.name}", "edit", partial(self._edit, power))
        draw_power(gui, rect, self._sheet, power, supply_text(power))

    def _choose(self) -> None:
        def take(powers: tuple[Power, ...]) -> None:
            self._powers[:] = powers

        self._form.app.push(PowerPicker(self._form.app, self._powers, take, self._sheet))

    def _edit(self, old: Power | None) -> None:
        self._form.app.push(PowerForm(old, self._sheet, partial(self._take, old)))

    def _take(self, old: Power | None, new: Power) -> str | None:
        powers = self._powers
        if any(each is not old and folded(each.name) == folded(new.name) for each in powers):
            return f"The figure already has {new.name}. Give this one another name."
        if old:
            powers[powers.index(old)] = new
        else:
            powers.append(new)
        if new != old:
            self._offer_to_others(new)
        return None

    def _offer_to_others(self, power: Power) -> None:
        app, name = self._form.app, sentence(power.name)
        try:
            if folded(power.name) not in load_powers():
                keep_power(power)
                app.toast(f"{name} is offered for other figures too.", "good")
        except FileError as error:
            app.toast(f"{name} is kept with this figure only: {error}", "warning")
