import pytest
from msgspec.structs import replace

from game.battle.engine.apply import apply
from game.battle.engine.history import Battle
from game.battle.model.events import TerrainChanged
from game.board.terrain import Ground
from game.files.saves import SavedBattle
from game.grid.cells import Cell
from game.rules.rule_sets import rules_of
from game.ui.screens.editor.map_editor import TerrainEditor


@pytest.fixture
def battle(window):
    """A wall with a door that has been opened, and a goblin."""
    window.blank().key("W")
    window.stroke((4, 0), (4, 8))
    window.key("D")
    window.tap((4, 2.5))
    window.place("goblin", "B2")
    return replace(window.context.state, open_doors=frozenset(window.terrain.doors()))


def begin(window, battle, on_done):
    saved = SavedBattle("", Battle(rules_of(battle), battle), window.context.draft.art, {}, {})
    window.app.push(TerrainEditor(window.app, saved, on_done, lambda _: None))
    window.send()


def test_only_the_difference_is_applied_and_figures_stay(window, battle):
    changes = []
    begin(window, battle, changes.append)
    window.stroke("B2", "C5")
    assert window.roster() == [("Goblin", "Monsters", "B2")]
    window.key("G")
    window.tap("G3")
    window.click("Apply")
    assert changes == [TerrainChanged(ground=((Cell(6, 2), Ground.DIFFICULT),))]


def test_an_opened_door_stays_open_when_walls_change(window, battle):
    changes = []
    begin(window, battle, changes.append)
    window.key("E")
    window.tap((4, 1))
    window.click("Apply")
    after = apply(battle, changes[0])
    assert [barrier.kind for barrier in after.terrain.barriers] == ["wall", "door"]
    assert after.open_doors == {1}


def test_a_refusal_is_shown_and_the_work_is_kept(window, battle):
    begin(window, battle, lambda change: "Not now.")
    window.key("G")
    window.tap("G3")
    window.click("Apply")
    assert window.shows("Not now.")
    window.click("Cancel")
    assert window.shows("Discard your changes?")
