import pytest

from game.files.maps.game_map import MapArt
from game.files.saves import SavedBattle, Seat
from game.ui.battle.match import Match
from game.ui.screens.battle.screen import BattleScreen
from tests.battle_window import BattleWindow


@pytest.fixture
def run():
    """Opens a GM's window on a battle, in which the named sides roll real dice."""
    windows = []

    def open_window(battle, *real_dice):
        seats = {side: Seat(real_dice=True) for side in real_dice}
        match = Match(SavedBattle("Test", battle, MapArt(), {}, seats))
        match.gm = True
        windows.append(window := BattleWindow(BattleScreen(match)))
        return window

    yield open_window
    for window in windows:
        window.close()
