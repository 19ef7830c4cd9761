"""The unit editor on its own, for a campaign."""

from collections.abc import Callable

from game.ui.forms.bands.context import BandContext
from game.ui.kit.dialogs import Answer, Confirm, Dialog
from game.ui.kit.gui import Gui
from game.ui.screens.bands.unit_editor import Terms, UnitEditor
from game.warbands.band import Unit


class UnitDialog(Dialog):
    """`on_done` gets the unit and the gold left. A new picture is put in `shop.pictures`.

    For a veteran, give its gear as `terms.owned`. For a recruit give none, and it pays for its kit.
    """

    def __init__(
        self, shop: BandContext, unit: Unit, terms: Terms, on_done: Callable[[Unit, int], object]
    ) -> None:
        self._shop, self._terms, self._on_done = shop, terms, on_done
        self._first = self.unit = unit
        self._editor = UnitEditor(shop, terms, lambda unit, _: setattr(self, "unit", unit))

    def draw(self, gui: Gui) -> None:
        answers = [Answer("Cancel"), Answer("Done", self._finish, "primary")]
        title = self._shop.stats(self.unit).name
        body = self.frame(gui, title, (gui.px(940), gui.px(540)), answers)
        self._editor.draw(gui, body, self.unit)

    def _finish(self) -> None:
        gold = 0 if self._terms.purse is None else self._terms.gold_left(self._shop, self.unit.made)
        if gold < 0:
            self.app.toast(f"The purse is {-gold:,} gp short: drop some gear.", "warning")
            return
        self.close()
        self._on_done(self.unit, gold)

    def cancel(self) -> None:
        self.confirm_quit(super().cancel)

    def confirm_quit(self, proceed: Callable[[], None]) -> None:
        if self.unit == self._first:
            proceed()
            return
        answers = [Answer("Discard", proceed, "danger"), Answer("Keep editing", style="primary")]
        self.app.push(Confirm("Discard your changes?", "The unit will stay as it was.", answers))
