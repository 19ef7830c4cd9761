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
    assert window.shows("Drill 2 of 16")
    window.key("Esc")
    assert window.shows("1 of 16 passed") and window.shows("Play drill 2")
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
    assert window.shows("Well played") and window.shows("Next drill")
    assert window.app.top.match.battle.question.kind == "pass-through"


def test_a_drill_of_several_turns_is_ticked_only_after_its_last(window):
    window.click("Tactics")
    assert window.shows("9. Aiming an area") and not window.shows("1. Moving")
    window.click("Five-foot steps (d20)")
    assert window.shows("TURN 1 OF 2") and window.shows("The dice are fixed")
    click_cell(window, "K8")
    click_cell(window, "L10")
    window.wait(2, frames=8)
    assert window.shows("Well played") and window.shows("battleaxe on Ranger")
    assert SettingsFile().values.drills_passed == ()
    window.click("Next turn")
    assert window.shows("TURN 2 OF 2")
    click_cell(window, "E8")
    window.key("Space")
    window.wait(2, frames=2)
    assert window.shows("Not quite")
    window.click("Show me")
    assert window.shows("TURN 2 OF 2") and window.shows("turn a corner")
    window.key("W")
    click_cell(window, "D5")
    window.wait(2, frames=2)
    window.key("Space")
    window.wait(2, frames=2)
    assert window.shows("the drill is passed")
    assert SettingsFile().values.drills_passed == ("five-foot-steps",)
