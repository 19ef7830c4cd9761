"""Changing the terrain in the middle of a battle."""

from collections.abc import Callable
from pathlib import Path

from pygame import Rect

from game.battle.model.events import TerrainChanged
from game.draw.primitives import theme
from game.files.saves import SavedBattle
from game.ui.kit.dialogs import Answer, Confirm
from game.ui.kit.gui import Gui
from game.ui.screens.editor import widgets
from game.ui.screens.editor.context import EditorContext
from game.ui.screens.editor.map_editor import MapEditor
from game.ui.screens.editor.model.draft import Draft, change_between
from game.ui.screens.editor.widgets import Button
from game.ui.shell.app import App


class TerrainEditor(MapEditor):
    def __init__(
        self, app: App, saved: SavedBattle, on_done: Callable[[TerrainChanged], str | None]
    ) -> None:
        draft = Draft.of_battle(saved.battle.state, saved.art, dict(saved.pictures))
        context = EditorContext(app, draft, in_battle=True)
        super().__init__(context)
        self._before, self._on_done = context.terrain, on_done

    def draw_bar(self, gui: Gui, row: Rect) -> None:
        apply = Button("Apply", self._apply, "check", "Ctrl+Enter", "primary")
        widgets.bar_buttons(gui, row, apply, Button("Cancel", self.leave), *self.common_buttons())
        gui.text(row, self.context.draft.name, theme.LARGE, bold=True)

    def _apply(self) -> None:
        after = self.context.terrain
        if after != self._before and (
            refusal := self._on_done(change_between(self._before, after))
        ):
            self.app.toast(refusal, "warning")
        else:
            self.close()

    def confirm_quit(self, proceed: Callable[[], None]) -> None:
        if self.context.terrain == self._before:
            proceed()
            return
        answers = [Answer("Discard", proceed, "danger"), Answer("Keep editing", style="primary")]
        message = "They have not been applied to the battle."
        self.app.push(Confirm("Discard your changes?", message, answers))

    def file_dropped(self, path: Path) -> None:
        self.app.toast("Apply or cancel your changes first.", "warning")
