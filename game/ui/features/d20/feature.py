"""The d20 actions' menu items and buttons, and the readied figures on the mat."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.battle.model.figure import Figure
from game.draw.overlays.previews import Mark
from game.draw.overlays.tactics import RisksMark, TagMark
from game.draw.primitives import theme
from game.rules.d20.readying import TakeReadied
from game.ui.battle.context import BattleContext
from game.ui.battle.feature import BattleFeature
from game.ui.battle.intents import Options
from game.ui.features.d20.actions_left import draw_actions_left
from game.ui.features.d20.menu import ActionMenu
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_right
from game.ui.kit.menu_item import MenuItem
from game.ui.presenters.d20 import is_d20

_DOING = {"withdraw": "Withdrawing", "run": "Running"}


class D20Feature(BattleFeature):
    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self._kept: ActionMenu | None = None
        self._waited_at: object = None

    def _menu(self, options: Options) -> ActionMenu:
        if self._kept is None or self._kept.options is not options:
            self._kept = ActionMenu(self.context, options)
        return self._kept

    def turn_items(self, options: Options) -> list[MenuItem]:
        return self._menu(options).items if is_d20(options.view) else []

    def draw_turn_notes(self, gui: Gui, row: Rect, options: Options) -> None:
        if is_d20(options.view):
            draw_actions_left(gui, row, options.view)

    def draw_turn_buttons(self, gui: Gui, row: Rect, options: Options) -> None:
        if not is_d20(options.view):
            return
        menu, gait = self._menu(options), options.view.current()[1].gait
        menu.beside = Rect(row.right, row.top - gui.px(10), 1, row.height)
        if menu.stand_up and not menu.stand_up.disabled:
            _draw_button(
                gui, row, "Stand up", menu.stand_up, f"A move action. {menu.stand_up.label}."
            )
        if load := next((item for item in menu.loads if not item.disabled), None):
            _draw_button(gui, row, "Load", load, f"{load.label}.")
        if gait and not menu.gaits[gait].disabled:
            _draw_button(
                gui, row, _DOING[gait], menu.gaits[gait], "Press to take an ordinary turn instead."
            )

    # Waiting for the word

    def _waiting(self) -> list[Figure]:
        """Those whom someone at this window may tell to act now."""
        match = self.context.match
        return [
            figure
            for figure in match.shown(match.state).figures.values()
            if figure.poise.readied and not match.battle.pending and match.is_person(figure)
            if not match.battle.rules.check(match.state, TakeReadied(figure.id))
        ]

    def draw_beside_rail(self, gui: Gui, rail: Rect) -> None:
        corner = rail.right + gui.px(12), rail.bottom + gui.px(4)
        for index, figure in enumerate(self._waiting()):
            label = f"{figure.name} acts now"
            button = Rect(0, 0, gui.button_width(label, "target"), gui.row).move_to(
                bottomleft=corner
            )
            gui.button(
                button, label, partial(self.context.give, TakeReadied(figure.id)), icon="target",
                style="primary", key=None if index else "Shift+A",
                tooltip="Its readied action: one move or standard action.",
            )  # fmt: skip
            corner = button.left, button.top - gui.gap

    def update(self, seconds: float) -> None:
        """The computer stops before each turn and after each move, for the word to be given."""
        match = self.context.match
        turn = match.state.turn
        moment = turn and (match.state.round, turn.figure, turn.feet)
        if moment != self._waited_at and match.awaits_computer and self._waiting():
            match.paused, self._waited_at = True, moment

    def marks(self) -> Sequence[Mark]:
        context = self.context
        ready = (figure for figure in context.shown.figures.values() if figure.poise.readied)
        marks: list[Mark] = [TagMark(figure, "Ready", theme.ACCENT, "target") for figure in ready]
        options = None if context.tool or context.playback.state else context.orders.options
        if options and is_d20(options.view) and context.point is None:
            menu = self._menu(options)
            if menu.standing_up and menu.stand_up and not menu.stand_up.disabled:
                marks.append(RisksMark(options.figure, menu.standing_up))
        return marks


def _draw_button(gui: Gui, row: Rect, label: str, item: MenuItem, tooltip: str) -> None:
    gui.button(
        cut_right(row, gui.button_width(label, item.icon), gui.gap), label, item.action,
        icon=item.icon, key=item.key, selected=item.checked, tooltip=tooltip,
    )  # fmt: skip
