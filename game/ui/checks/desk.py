"""Checks, stat cards and house rules on the battle screen."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from game.battle.figure import Figure
from game.battle.house_rules import HouseRules
from game.battle.state import State
from game.draw.camera import Pixel
from game.draw.previews import Mark
from game.draw.scene import centre_of
from game.rules.common.house_rules import SetHouseRules
from game.rules.siege.checks import CallCheck
from game.ui.battle.picking import figure_at
from game.ui.battle.tools import Desk
from game.ui.checks.calling import CallPanel
from game.ui.checks.full_card import FullCard
from game.ui.checks.results import Attempt, RollMark, draw_results, latest_attempts, results_place
from game.ui.d20.calling import SavePanel
from game.ui.d20.words import is_d20
from game.ui.gm.overruling import overrule
from game.ui.house_rules.dialog import HouseRulesDialog
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_top
from game.ui.kit.map_view import Click
from game.ui.kit.menu import MenuItem
from game.ui.kit.scroll import Scroll

if TYPE_CHECKING:
    from game.ui.battle.screen import BattleScreen


class ChecksDesk(Desk):
    def __init__(self, screen: "BattleScreen") -> None:
        super().__init__(screen)
        self._put_away: State | None = None
        self._scroll = Scroll()

    def _attempts(self) -> list[Attempt]:
        match = self.screen.match
        if match.state is self._put_away:
            return []
        known = match.shown(match.state).figures
        return [each for each in latest_attempts(match.battle) if each.figure.id in known]

    def draw_buttons(self, gui: Gui, rail: Rect) -> None:
        screen = self.screen
        if screen.match.gm:
            rect = cut_top(rail, rail.width, gui.px(2))
            panel = SavePanel if is_d20(screen.match.state) else CallPanel
            gui.button(
                rect, panel.title, lambda: screen.app.push(panel(screen, rect)),
                icon="dice", style="quiet", key="Shift+C",
            )  # fmt: skip

    def draw_beside_rail(self, gui: Gui, rail: Rect) -> None:
        if attempts := self._attempts():
            self._draw_results(gui, (rail.right + gui.px(12), rail.bottom + gui.px(4)), attempts)

    def _draw_results(self, gui: Gui, corner: Pixel, attempts: list[Attempt]) -> None:
        state, camera = self.screen.shown, self.screen.map_view.camera
        rollers = [camera.to_screen(centre_of(state, each.figure)) for each in attempts]
        others = [camera.to_screen(centre_of(state, figure)) for figure in state.standing()]
        panel = results_place(gui, corner, rollers, others)
        put_away = partial(setattr, self, "_put_away", self.screen.match.state)
        draw_results(gui, panel, attempts, self._scroll, put_away)

    def marks(self) -> Sequence[Mark]:
        return [
            RollMark(each.figure.id, each.die or each.verdict, each.result.success)
            for each in self._attempts()
            if each.result
        ]

    def map_items(self, click: Click) -> list[MenuItem]:
        screen, state = self.screen, self.screen.shown
        if (figure := figure_at(state, click.point)) is None:
            return []
        card = FullCard(screen.scene, state, figure)
        items = [MenuItem("Stat card", partial(screen.app.push, card), "info")]
        if screen.match.gm and figure.is_living:
            items += self._check_items(figure, Rect(click.pixel, (0, 0)))
        return items

    def _check_items(self, figure: Figure, beside: Rect) -> list[MenuItem]:
        screen = self.screen
        if is_d20(screen.match.state):
            saves = partial(screen.app.push, SavePanel(screen, beside, figure))
            return [MenuItem("Call for a save…", saves, "dice")]
        quick = [
            MenuItem(
                attribute.capitalize(),
                partial(overrule, screen, CallCheck((figure.id,), attribute)),
            )
            for attribute in CallPanel.kinds
        ]
        panel = partial(screen.app.push, CallPanel(screen, beside, figure))
        return [MenuItem("Call for a check…", panel, "dice", shortcuts=quick)]

    def menu_items(self) -> list[MenuItem]:
        match = self.screen.match
        waiting = "Finish the roll that is waiting first." if match.battle.pending else None
        return [MenuItem("House rules…", self._edit_house_rules, "settings", disabled=waiting)]

    def _edit_house_rules(self) -> None:
        state = self.screen.match.state
        self.screen.app.push(HouseRulesDialog(state.rules, state.house, self._set_house_rules))

    def _set_house_rules(self, house: HouseRules) -> None:
        if house != self.screen.match.state.house:
            overrule(self.screen, SetHouseRules(house))
