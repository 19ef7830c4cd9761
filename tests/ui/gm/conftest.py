import pytest

from game.files.maps.game_map import MapArt
from game.files.saves import SavedBattle, Seat
from game.ui.battle.match import Match
from game.ui.battle.screen import BattleScreen
from game.ui.gm.desk import GmDesk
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
        if not any(isinstance(desk, GmDesk) for desk in window.screen.desks):
            window.screen.desks.append(GmDesk(window.screen))
            window.hover((1, 1))
        return window

    yield open_window
    for window in windows:
        window.close()
