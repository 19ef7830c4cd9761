"""What holds of the window between any two inputs. Each check raises AssertionError."""

from pathlib import Path

from game.battle.engine.resolution import Record
from game.files.autosaves.battles import read_battle
from game.files.autosaves.entries import Entry
from game.files.autosaves.journal import Journal
from game.files.folders import user_folder
from game.files.saves import SavedBattle, read_save, write_save
from game.ui.features.table.table import Table
from game.ui.screens.battle.autosave import AutosaveFeature
from game.ui.screens.battle.screen import BattleScreen
from game.ui.shell.app import App
from tests.soak.invariants import check_history, check_steps
from tests.soak.twins import everything


def _the_same(name: str, stored: SavedBattle, saved: SavedBattle) -> None:
    for theirs, ours in zip(everything(stored), everything(saved), strict=True):
        assert theirs == ours, f"the {name} has {theirs!r:.200} for {ours!r:.200}"


def _journal(screen: BattleScreen) -> Journal:
    [saver] = (each.saver for each in screen.features if isinstance(each, AutosaveFeature))
    assert saver and saver.journal, "there is no autosave"
    assert not saver.problem, saver.problem
    return saver.journal


class Checks:
    def __init__(self, app: App) -> None:
        self._app = app
        self._checked: dict[BattleScreen, list[Record]] = {}

    def after_an_input(self) -> None:
        report = user_folder() / "error-report.txt"
        assert not report.exists(), f"the window reported: {report.read_text(encoding='utf-8')}"
        for screen in self._battles():
            battle, checked = screen.match.battle, self._checked.get(screen, [])
            pairs = zip(checked, battle.records, strict=False)
            check_steps(battle, sum(old is new for old, new in pairs))
            self._checked[screen] = list(battle.records)
            if screen.autosave_kind:
                unwritten = _journal(screen)._changes(screen.work())
                assert unwritten == Entry(), (
                    f"the autosave lacks {[*unwritten.values] or unwritten}"
                )
        self._the_table_shows_no_one_hidden()

    def now_and_then(self) -> None:
        """The dearer checks, which cover all that has happened since they were last made."""
        for screen in self._battles():
            saved, path = screen.match.saved, Path.home() / ".check.battle"
            check_history(saved.battle)
            write_save(path, saved)
            _the_same("save", read_save(path), saved)
            if screen.autosave_kind:
                _the_same("autosave", read_battle(_journal(screen).autosave.path), saved)

    def _battles(self) -> list[BattleScreen]:
        return [screen for screen in self._app.screens if isinstance(screen, BattleScreen)]

    def _the_table_shows_no_one_hidden(self) -> None:
        table = self._app.services.get(Table)
        if table and table.display and (showing := table.showing):
            state = showing.context.playback.state or showing.match.state
            shown = [state.figures[key] for key in showing.view.state.figures]
            # An invisible hero is hidden from the enemy, and stays on the players' screen.
            shown = [f for f in shown if not (f.is_invisible and f.side == state.party)]
            secret = [figure.name for figure in shown if figure.hidden or figure.is_due]
            assert not secret, f"the table shows {secret}"
