from pathlib import Path

import pygame
import pytest
from pygame import Rect

from game.files.errors import FileError
from game.files.settings import SettingsFile
from game.ui.kit.dialogs import Answer, Confirm
from game.ui.kit.screen import Screen
from game.ui.routes.routes import AppRoutes
from game.ui.shell import loop
from game.ui.shell.app import App
from game.ui.shell.windows import ui_scale
from tests.window import Window


class Probe(Screen):
    def __init__(self, action=None):
        self.action = action or self.count
        self.presses = self.frames = 0
        self.playing = 0.0

    def count(self):
        self.presses += 1

    def draw(self, gui):
        self.frames += 1
        gui.button(Rect(200, 200, 100, 40), "Go", self.action, key="G")

    def update(self, seconds):
        self.playing = max(0, self.playing - seconds)

    def wake_in(self):
        return 0 if self.playing else None


def raising(error):
    def action(*_):
        raise error

    return action


def test_nothing_is_drawn_while_idle_and_an_animation_gets_its_whole_time():
    screen = Probe(lambda: setattr(screen, "playing", 1.0))
    with Window(screen) as window:
        window.wait(5, frames=10)
        assert screen.frames == 1
        window.send(window.event(pygame.KEYDOWN, key=pygame.K_g, mod=0, unicode="g"), seconds=60)
        assert screen.playing == 1
        before = screen.frames
        window.wait(2, frames=8)
        assert screen.frames == before + 4


@pytest.mark.parametrize(
    ("size", "density", "preference", "scale"),
    [
        ((1280, 720), 1, 1, 1),
        ((1920, 1080), 1, 1, 1.25),
        ((3840, 2160), 1, 1, 2.5),
        ((2560, 1440), 2, 1, 2),
        ((1920, 1080), 1, 1.2, 1.5),
        ((1280, 720), 1, 2, 1.15),
    ],
)
def test_the_scale_follows_the_surface_and_always_leaves_room(size, density, preference, scale):
    assert ui_scale(size, density, preference) == scale


def test_the_scale_keys_change_the_scale_and_it_is_kept():
    with Window(Probe()) as window:
        window.key("Ctrl++")
        assert (window.app.scale, SettingsFile().values.ui_scale) == (1.1, 1.1)
        window.key("Ctrl+0")
        window.key("Ctrl+-")
        assert window.app.scale == 0.9


def test_the_pointer_is_scaled_on_a_dense_display(monkeypatch):
    with Window(Probe()) as window:
        monkeypatch.setattr(App, "surface", pygame.Surface((2560, 1440)))
        for pos, presses in (((250, 220), 0), ((125, 110), 1)):
            kinds = pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
            window.send(*(window.event(kind, pos=pos, button=1) for kind in kinds))
            assert window.app.top.presses == presses


class Table:
    def __init__(self):
        self.window, self.events = pygame.Window(size=(400, 300)), []

    def check_display(self):
        pass

    def handle(self, event):
        self.events.append(event.type)

    def drawing(self, surface, queue):
        yield
        return [surface.fill((1, 2, 3))]


def test_a_second_window_gets_its_own_events_and_none_reach_the_main_one():
    with Window(Probe()) as window:
        table = Table()
        window.app.side_windows.append(table)
        kinds = [pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.KEYDOWN, pygame.WINDOWCLOSE]
        details = {"pos": (250, 220), "button": 1, "key": pygame.K_g, "mod": 0, "unicode": "g"}
        window.send(*(window.event(kind, window=table.window, **details) for kind in kinds))
        assert (table.events, window.app.top.presses) == (kinds, 0)
        assert table.window.get_surface().get_at((0, 0))[:3] == (1, 2, 3)


def test_a_screen_is_asked_once_before_quitting():
    screen = Probe()
    screen.confirm_quit = lambda go: screen.app.push(Confirm("Quit?", "", [Answer("Quit", go)]))
    with Window(screen) as window:
        window.send(window.event(pygame.WINDOWCLOSE), pygame.Event(pygame.QUIT))
        window.key("Esc")
        assert window.app.screens == [screen]
        window.send(pygame.Event(pygame.QUIT))
        window.click("Quit")
        assert not window.app.running


def test_the_loop_runs_until_the_window_is_closed():
    screen = Probe()
    app = App(screen, AppRoutes, size=(960, 540), strict=True)
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_g, mod=0, unicode="g"))
    pygame.event.post(pygame.Event(pygame.QUIT))
    loop.run(app)
    assert screen.presses == 1


def test_a_dropped_file_goes_to_the_hook():
    with Window(Probe()) as window:
        dropped = []
        window.app.on_file_dropped = dropped.append
        window.drop("inn.tmx")
        assert dropped == [Path("inn.tmx")]


def test_a_bad_file_becomes_a_dialog():
    with Window(Probe(raising(FileError("inn.tmx", "it is isometric")))) as window:
        window.click("Go")
        assert window.shows("inn.tmx: it is isometric")


def test_a_fault_is_reported_and_the_app_carries_on(user_folder):
    with Window(Probe(raising(KeyError("orc"))), strict=False) as window:
        window.click("Go")
        assert window.shows("KeyError: 'orc'")
        assert "Traceback" in (user_folder / "error-report.txt").read_text()
        window.key("Enter")
        assert window.texts() == ["Go"]
    with Window(Probe(raising(KeyError("orc")))) as window, pytest.raises(KeyError):
        window.click("Go")


def test_a_fault_in_drawing_is_shown_once():
    screen = Probe()
    screen.draw = raising(KeyError("orc"))
    with Window(screen, strict=False) as window:
        window.click("OK")
        assert window.app.screens == [screen]


def test_damaged_settings_are_mentioned_and_do_not_stop_the_launch(user_folder):
    user_folder.mkdir()
    (user_folder / "settings.json").write_text("{")
    with Window(Probe()) as window:
        assert window.shows("A problem with your settings")


def test_the_question_mark_lists_the_screens_keys():
    with Window(Probe()) as window:
        window.key("?")
        assert {"Keys", "G", "Larger interface"} <= set(window.texts())
