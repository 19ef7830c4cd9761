import pytest

from game.files.drills import lessons
from game.files.settings import SettingsFile
from game.grid.cells import parse_cell
from game.ui.screens.drills.playing import DrillScreen
from game.ui.screens.drills.screen import DrillsScreen
from tests.window import Window

pytestmark = pytest.mark.usefixtures("without_art")


@pytest.fixture
def window():
    window = Window(DrillsScreen())
    yield window
    window.close()


def play(window, index):
    window.app.push(DrillScreen(lessons(), index))
    window.wait(0)


def click_cell(window, name):
    screen = window.app.top
    centre = screen.shown.terrain.grid.centre(parse_cell(name))
    window.click(tuple(map(round, screen.map_view.camera.to_screen(centre))))
    window.wait(2, frames=2)


def test_a_newcomer_fails_is_shown_the_answer_passes_and_is_remembered(window, user_folder):
    window.key("Enter")
    click_cell(window, "L4")
    assert window.shows("Not quite") and window.shows("You moved 25 ft.")
    assert SettingsFile().values.drills_passed == ()
    window.click("Show me")
    assert window.shows("N6 is 15 ft away")
    click_cell(window, "N6")
    assert window.shows("Now click an enemy")
    click_cell(window, "O7")
    assert window.shows("Well played")
    assert SettingsFile().values.drills_passed == ("moving-and-attacking",)
    window.click("Next drill")
    assert window.shows("Drill 2 of 8")
    window.key("Esc")
    assert window.shows("1 of 8 passed") and window.shows("Play drill 2")
    assert [path.name for path in user_folder.rglob("*.*")] == ["settings.json"]


def test_the_wolf_runs_after_the_verdict_and_quitting_never_asks_to_save(window):
    play(window, 7)
    window.key("W")
    click_cell(window, "N7")
    asked = []
    window.app.top.confirm_quit(lambda: asked.append("nothing"))
    assert asked == ["nothing"]
    window.key("Space")
    window.wait(3, frames=3)
    assert window.shows("Well played") and window.shows("Finish")
    assert window.app.top.match.battle.question.kind == "pass-through"
