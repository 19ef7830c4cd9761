"""Checks, stat cards and house rules on the battle screen."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.battle.model.figure import Figure
from game.battle.model.house_rules import HouseRules
from game.battle.model.state import State
from game.draw.figures.tokens import centre_of
from game.draw.overlays.previews import Mark
from game.draw.primitives.camera import Pixel
from game.rules.gm.changes import SetHouseRules
from game.ui.battle.context import BattleContext
from game.ui.battle.feature import BattleFeature
from game.ui.battle.overruling import overrule
from game.ui.battle.picking import figure_at
from game.ui.features.checks.full_card import FullCard
from game.ui.features.checks.results import (
    Attempt,
    RollMark,
    draw_results,
    latest_attempts,
    results_place,
)
from game.ui.features.checks.roll_panel import RollPanel
from game.ui.forms.house_rules.dialog import HouseRulesDialog
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_top
from game.ui.kit.map_view import Click
from game.ui.kit.menu_item import MenuItem
from game.ui.kit.scroll import Scroll
from game.ui.presenters.sheets import sheet_of


class ChecksFeature(BattleFeature):
    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self._put_away: State | None = None
        self._scroll = Scroll()

    def _attempts(self) -> list[Attempt]:
        match = self.context.match
        if match.state is self._put_away:
            return []
        known = match.shown(match.state).figures
        return [each for each in latest_attempts(match.battle) if each.figure.id in known]

    def draw_buttons(self, gui: Gui, rail: Rect) -> None:
        context = self.context
        if context.match.gm:
            rect = cut_top(rail, rail.width, gui.px(2))
            title = sheet_of(context.match.state).calling(context.match.state.house).title
            gui.button(
                rect, title, lambda: context.app.push(RollPanel(context, rect)),
                icon="dice", style="quiet", key="Shift+C",
            )  # fmt: skip

    def draw_beside_rail(self, gui: Gui, rail: Rect) -> None:
        if attempts := self._attempts():
            self._draw_results(gui, (rail.right + gui.px(12), rail.bottom + gui.px(4)), attempts)

    def _draw_results(self, gui: Gui, corner: Pixel, attempts: list[Attempt]) -> None:
        state, camera = self.context.shown, self.context.map_view.camera
        rollers = [camera.to_screen(centre_of(state, each.figure)) for each in attempts]
        others = [camera.to_screen(centre_of(state, figure)) for figure in state.standing()]
        panel = results_place(gui, corner, rollers, others)
        put_away = partial(setattr, self, "_put_away", self.context.match.state)
        draw_results(gui, panel, attempts, self._scroll, put_away)

    def marks(self) -> Sequence[Mark]:
        return [
            RollMark(each.figure.id, each.die or each.verdict, each.result.success)
            for each in self._attempts()
            if each.result
        ]

    def map_items(self, click: Click) -> list[MenuItem]:
        context, state = self.context, self.context.shown
        if (figure := figure_at(state, click.point)) is None:
            return []
        card = FullCard(context.scene, state, figure, context.match.gm)
        items = [MenuItem("Stat card", partial(context.app.push, card), "info")]
        if context.match.gm and figure.is_living:
            items.append(self._call_item(figure, Rect(click.pixel, (0, 0))))
        return items

    def _call_item(self, figure: Figure, beside: Rect) -> MenuItem:
        context, state = self.context, self.context.match.state
        sheet = sheet_of(state)
        calling = sheet.calling(state.house)

        def roll(kind: str) -> None:
            overrule(context, sheet.call(state.house, (figure.id,), kind, calling.usual, False))

        quick = [MenuItem(k.title(), partial(roll, k)) for k in calling.kinds if calling.in_menu]
        panel = partial(context.app.push, RollPanel(context, beside, figure))
        return MenuItem(f"{calling.title}…", panel, "dice", shortcuts=quick)

    def menu_items(self) -> list[MenuItem]:
        match = self.context.match
        waiting = "Finish the roll that is waiting first." if match.battle.pending else None
        return [MenuItem("House rules…", self._edit_house_rules, "settings", disabled=waiting)]

    def _edit_house_rules(self) -> None:
        state = self.context.match.state
        self.context.app.push(HouseRulesDialog(state.rules, state.house, self._set_house_rules))

    def _set_house_rules(self, house: HouseRules) -> None:
        if house != self.context.match.state.house:
            overrule(self.context, SetHouseRules(house))
