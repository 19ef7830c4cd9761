import threading
from itertools import count

import pytest

from game.files.opening import open_file
from game.files.saves import Seat
from game.rules.commands import EndTurn, Strike
from game.ui.kit.screen import Screen
from game.ui.shell import loop
from tests.battles import fight
from tests.window import Window


def reports(user_folder):
    return (user_folder / "error-report.txt").read_text("utf-8").count("Traceback")


def failing_with_a_new_number():
    numbers = count()
    return lambda *_: {}[next(numbers)]


@pytest.mark.parametrize("method", ["draw", "update", "wake_in"])
def test_a_fault_in_every_frame_is_reported_once_though_its_message_changes(method, user_folder):
    screen = Screen()
    setattr(screen, method, failing_with_a_new_number())
    with Window(screen, size=(640, 480), strict=False) as window:
        window.send()
        assert "error-report.txt" in "".join(window.texts())  # A path may wrap at any hyphen.
        window.key("Enter")
        window.hover((1, 1))
        assert window.app.screens == [screen] and reports(user_folder) == 1


def test_a_fault_in_a_thread_is_reported_by_the_running_window(user_folder, monkeypatch):
    class Working(Screen):
        def update(self, seconds):
            worker = threading.Thread(target=lambda: int("\0\udc80"))
            worker.start()
            worker.join()

    with Window(Screen(), size=(640, 480), strict=False) as window:
        app, seen = window.app, []
        app.push(Working())
        monkeypatch.setattr(loop, "_wait", lambda _: seen.extend(app.texts) or app.quit() or [])
        app.destroy, destroy = (lambda: None), app.destroy
        loop.run(app)
        app.destroy = destroy
    assert "Something went wrong" in seen and reports(user_folder) == 1


def test_a_battle_that_cannot_be_drawn_can_still_be_saved_and_left(open_on, user_folder):
    window = open_on(fight("A . a"))
    window.app._strict = False
    window.match.give(EndTurn())
    state = window.state
    window.screen.draw = failing_with_a_new_number()
    window.hover((1, 1))
    for press in ("OK", "Close this screen", "Save", "Save"):
        window.click(press)
    assert not window.app.running
    assert open_file(user_folder / "saves" / "Test.battle").battle.state == state


def test_a_rule_that_fails_halfway_is_taken_back(open_on, monkeypatch):
    window = open_on(fight("A a"), heroes=Seat(real_dice=True))
    match, before = window.match, window.state
    match.give(Strike(1, 0))
    monkeypatch.setattr(
        "game.battle.engine.resolution.Resolution._happen", failing_with_a_new_number()
    )
    with pytest.raises(KeyError):
        match.answer()
    assert match.state == before and match.awaits_person
