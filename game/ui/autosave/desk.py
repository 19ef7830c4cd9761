"""Journals the battle, and shows a banner for as long as that fails."""

from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from game.draw import theme
from game.ui.autosave.autosaver import Autosaver
from game.ui.battle import saving
from game.ui.battle.tools import Desk
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_left, cut_right, padded

if TYPE_CHECKING:
    from game.ui.battle.screen import BattleScreen


class AutosaveDesk(Desk):
    def __init__(self, screen: "BattleScreen") -> None:
        super().__init__(screen)
        kind = screen.autosave_kind
        self.saver = kind and Autosaver(screen.app, kind, screen.taken_up)
        # Commands and dice are written at once. `update` catches whatever else is changed.
        screen.match.on_change = partial(self.update, 0)
        self.update(0)

    def update(self, seconds: float) -> None:
        if self.saver:
            self.saver.keep(self.screen.work(), seconds)

    def closed(self) -> None:
        self.update(0)
        if self.saver:
            self.saver.close(keep=self.screen.match.unsaved)
            self._note_where_it_is_left()
        self.saver = None

    def _note_where_it_is_left(self) -> None:
        app, match = self.screen.app, self.screen.match
        if match.path is None or match.keep:
            return
        name, before = str(match.path.absolute()), app.settings.values.left_off
        if match.state.outcome and name == before:
            app.change_settings(left_off="")
        elif not match.state.outcome and name != before:
            app.change_settings(left_off=name)

    @property
    def has_banner(self) -> bool:
        return bool(self.saver and self.saver.problem)

    def draw_banner(self, gui: Gui, rect: Rect) -> None:
        assert self.saver
        gui.panel(rect, theme.mix(theme.PANEL, theme.WARNING, 0.16), theme.WARNING)
        inside, label = padded(rect, gui.px(3)), "Save elsewhere…"
        save = partial(saving.save, self.screen.app, self.screen.match, ask=True)
        gui.button(cut_right(inside, gui.button_width(label), gui.gap), label, save, style="quiet")
        gui.icon("warning", cut_left(inside, gui.px(32)).center, 18, theme.WARNING)
        gui.text(inside, f"Not autosaving: {self.saver.problem}. Battlemat keeps trying.")
