"""Hiring a recruit in camp."""

from fractions import Fraction
from functools import partial

from game.draw.primitives import theme
from game.files.campaigns.store import CampaignStore
from game.ui.kit.dialogs import Answer, Confirm, Dialog
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_top
from game.ui.screens.bands.recruiting import Recruiting
from game.ui.screens.bands.unit_dialog import UnitDialog
from game.ui.screens.bands.unit_editor import Terms
from game.ui.screens.campaign.roster import band_context
from game.warbands.band import Unit
from game.warbands.campaigns import camp


class HiringDialog(Dialog):
    def __init__(self, store: CampaignStore) -> None:
        self._store, self._context = store, band_context(store)
        self._recruiting = Recruiting(self._context, self._consider, self._cost)

    @property
    def _funds(self) -> int:
        return self._store.campaign.gold + self._store.campaign.credit

    def _cost(self, unit: Unit) -> int:
        return camp.hiring_cost(self._store.campaign, self._store.armoury, unit)

    def draw(self, gui: Gui) -> None:
        body = self.frame(gui, "Hire", (gui.px(940), gui.px(540)), [Answer("Done")])
        best = camp.best_recruit(self._store.campaign, self._store.armoury)
        line = cut_top(body, gui.px(22), gui.px(10))
        terms = f"A recruit of up to level {best} costs {camp.FEE} gp a point of Unit Value"
        gui.text(line, f"{terms}, and the price of its gear.", colour=theme.MUTED)
        gui.text(
            line, f"{self._funds:,} gp to spend", colour=theme.ACCENT, bold=True, align="right"
        )
        self.focus = self._recruiting.search
        self._recruiting.draw(gui, body, Fraction(self._funds, camp.FEE))

    def _consider(self, unit: Unit) -> None:
        if unit.made:
            terms = Terms(self._funds)
            self.app.push(UnitDialog(self._context, unit, terms, lambda made, _: self._offer(made)))
        else:
            self._offer(unit)

    def _offer(self, unit: Unit) -> None:
        campaign, armoury = self._store.campaign, self._store.armoury
        back = partial(self._consider, unit) if unit.made else None
        if reason := camp.why_not_hire(campaign, armoury, unit):
            self.app.toast(reason, "warning")
            if back:
                back()
            return
        cost, name = self._cost(unit), self._context.stats(unit).name
        answers = [Answer("Back", back), Answer("Hire", partial(self._hire, unit), "primary")]
        message = f"It costs {cost:,} gp, which leaves {self._funds - cost:,} gp."
        self.app.push(Confirm(f"Hire {name}?", message, answers, on_cancel=back))

    def _hire(self, unit: Unit) -> None:
        store = self._store
        store.change(camp.hire(store.campaign, store.armoury, unit))
        name = store.campaign.name_of(store.armoury, store.campaign.members[-1])
        self.app.toast(f"{name} joins the band.", "good")
