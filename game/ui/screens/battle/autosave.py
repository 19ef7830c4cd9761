"""Journals the battle, and shows a banner for as long as that fails."""

from functools import partial

from pygame import Rect

from game.draw.primitives import theme
from game.files.autosaves.store import Fate
from game.ui.battle import saving
from game.ui.battle.feature import BattleFeature
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_left, cut_right, padded
from game.ui.screens.battle.controller import BattleController
from game.ui.shell.autosaver import Autosaver

_A_SLIP = 3


class AutosaveFeature(BattleFeature):
    """Hands each change of the battle to the autosaver."""

    context: BattleController

    def __init__(self, context: BattleController) -> None:
        super().__init__(context)
        kind = context.autosave_kind
        self.saver = kind and Autosaver(context.app, kind, context.taken_up)
        self._branches = len(context.match.battle.branches)
        # Commands and dice are written at once. `update` catches whatever else is changed.
        context.match.on_change = partial(self.update, 0)
        self.update(0)

    def update(self, seconds: float) -> None:
        if self.saver:
            self.saver.keep(self.context.work(), seconds)
        self._tell_of_abandoned_play()

    def _tell_of_abandoned_play(self) -> None:
        """Taking back one slip and mending it needs no remark."""
        branches = self.context.match.battle.branches
        if len(branches) > self._branches and (count := len(branches[-1].records)) > _A_SLIP:
            words = f"{count} commands were set aside. They are in the menu, as Abandoned play."
            self.context.app.toast(words)
        self._branches = len(branches)

    def closed(self) -> None:
        self.update(0)
        match = self.context.match
        if self.saver:
            fate: Fate = "kept" if match.had_gm else "spare" if match.is_over else "discarded"
            self.saver.close(keep=match.unsaved, fate=fate)
            saving.note_where_it_is_left(self.context.app, match)
        self.saver = None

    @property
    def has_banner(self) -> bool:
        return bool(self.saver and self.saver.problem)

    def draw_banner(self, gui: Gui, rect: Rect) -> None:
        assert self.saver
        gui.panel(rect, theme.mix(theme.PANEL, theme.WARNING, 0.16), theme.WARNING)
        inside, label = padded(rect, gui.px(3)), "Save elsewhere…"
        save = partial(saving.save, self.context.app, self.context.match, ask=True)
        gui.button(cut_right(inside, gui.button_width(label), gui.gap), label, save, style="quiet")
        gui.icon("warning", cut_left(inside, gui.px(32)).center, 18, theme.WARNING)
        gui.text(inside, f"Not autosaving: {self.saver.problem}. Battlemat keeps trying.")
