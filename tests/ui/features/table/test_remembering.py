"""What is remembered from one evening to the next: being the GM, and where the table was."""

import pytest
from pygame import Rect

from game.files.settings import SettingsFile, TableSettings, WindowPlace
from game.ui.forms.seats import SeatsDialog
from game.ui.kit.screen import Screen
from game.ui.routes.routes import AppRoutes
from game.ui.screens.start.screen import StartScreen
from game.ui.shell import windows
from tests.battles import fight
from tests.table_window import TableWindow
from tests.ui.features.gm.test_seating import AMBUSH, MAP
from tests.window import HALF_SIZE, Window


@pytest.fixture
def corners(monkeypatch):
    """Where each display lies. The TV is to the right of the laptop."""
    found = [(0, 0), (1280, 0)]
    bounds = property(lambda display: Rect(found[display.place], display.size))
    monkeypatch.setattr(windows.Display, "bounds", bounds)
    return found


def opened_table():
    return TableWindow.on(fight("A . z")).open_table()


def test_the_table_opens_where_it_was_left_on_its_display_wherever_that_now_lies(corners):
    with opened_table() as window:
        table = window.table.window.window
        table.position, table.size = (1330, 40), (400, 300)
        window.wait(1, frames=2)
    assert SettingsFile().values.table.window == WindowPlace("2:640x360", 50, 40, 400, 300)
    corners[1] = 0, 720
    with opened_table() as window:
        table = window.table.window.window
        assert (table.position, table.size) == ((50, 760), (400, 300))


@pytest.mark.parametrize(
    ("place", "rect"),
    [
        (WindowPlace("3:1920x1080", 50, 40, 400, 300), None),
        (WindowPlace("2:640x360", 9000, -70, 400, 300), Rect(1520, 0, 400, 300)),
        (WindowPlace("2:640x360", 0, 0, 5000, -3), Rect(1280, 0, 640, 100)),
    ],
)
def test_a_remembered_place_is_never_off_screen(corners, place, rect):
    assert windows.rect_at(place) == rect


def test_the_gms_window_does_not_open_on_the_players_display(desktops):
    tv_first = TableSettings("1:1280x720")
    assert windows.main_display(tv_first).place == 1
    assert windows.main_display(TableSettings("2:640x360")).place == 0
    del desktops[1]
    assert windows.main_display(tv_first).place == 0


def test_i_am_the_gm_stays_ticked_and_the_button_says_so(monkeypatch):
    fights = []
    monkeypatch.setattr(StartScreen, "_draw_picture", lambda *_: None)
    monkeypatch.setattr(StartScreen, "_summary", lambda *_: None)
    monkeypatch.setattr(AppRoutes, "fight", lambda *given: fights.append(given[-1]))
    with Window(StartScreen(), HALF_SIZE) as window:
        window.click("I am the GM")
    with Window(StartScreen(), HALF_SIZE) as window:
        window.click("Run it as the GM")
        window.click("I am the GM")
        window.click("Fight")
    with Window(SeatsDialog(["heroes"], lambda _, gm: fights.append(gm)), HALF_SIZE) as window:
        window.key("Enter")
    assert fights == [True, False, False]


def test_a_game_that_is_opened_without_the_box_is_a_players(tmp_path):
    SettingsFile().change(role="gm")
    (tmp_path / "hall.tmx").write_text(MAP)
    (tmp_path / "duel.toml").write_text(AMBUSH.replace(", hidden = true", ""))
    with Window(Screen(), HALF_SIZE) as window:
        window.app.routes.open_file(tmp_path / "duel.toml")
        assert not window.app.top.match.gm
