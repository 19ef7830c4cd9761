from PIL.PdfParser import PdfParser

from game.battle.engine.history import Battle
from game.files.maps.game_map import MapArt, blank_map
from game.files.opening import state_of
from game.files.saves import SavedBattle
from game.grid.grid import Grid
from game.rules.rule_sets import rules_of
from game.ui.battle.match import Match
from game.ui.forms.printing import PrintDialog
from game.ui.kit.screen import Screen
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.editor.screen import open_editor
from tests.window import HALF_SIZE, Window


def test_the_gm_prints_from_the_menu_and_may_try_again_after_a_failure(tmp_path, monkeypatch):
    state = state_of(blank_map(Grid("square", 5, 4)))
    saved = SavedBattle("Yard", Battle(rules_of(state), state), MapArt(), {}, {}, gm=True)
    with Window(BattleScreen(Match(saved)), HALF_SIZE) as window:

        def save():
            window.click("Save as PDF…")
            window.drop(tmp_path / "yard.pdf")
            window.key("Enter")
            window.send()

        window.click("Menu")
        window.click("Print the map…")
        window.click("Letter")
        assert window.shows("1 page of Letter, portrait")
        with monkeypatch.context() as patch:
            patch.setattr("game.files.disk.flush_to_disk", lambda _: tmp_path.read_bytes())
            save()
        assert window.shows("cannot be written")
        window.key("Esc")
        save()
        assert isinstance(window.app.top, BattleScreen)
    assert len(PdfParser(buf=(tmp_path / "yard.pdf").read_bytes()).pages) == 1


def test_the_editor_says_why_a_vast_map_cannot_be_printed():
    with Window(Screen(), HALF_SIZE) as window:
        open_editor(window.app, blank_map(Grid("square", 150, 150)), print)
        window.send()
        window.key("Ctrl+P")
        assert isinstance(window.app.top, PrintDialog)
        assert window.shows("more than 200 pages")
        assert not window.shows("Save as PDF")
