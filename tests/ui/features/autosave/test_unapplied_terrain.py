"""What the GM has drawn in a battle's terrain editor, and not yet applied, outlives a kill."""

import dataclasses

import pygame
import pytest

from game.battle.model.events import TerrainChanged
from game.board.terrain import Barrier, Ground
from game.files.autosaves.battles import read_battle
from game.files.autosaves.documents import battle_document
from game.files.autosaves.journal import Journal
from game.files.errors import FileError
from game.files.opening import open_file
from game.files.saves import read_save
from game.grid.cells import Cell
from game.ui.routes import opening
from game.ui.screens.editor.map_editor import TerrainEditor
from tests.killable_window import CONTINUE

MUD = Cell(0, 0)


def paint(window):
    window.match.gm = True
    window.settle()
    window.key("E")
    window.key("G")
    window.click(tuple(map(round, window.app.top.context.camera.to_screen((0.5, 0.5)))))
    return window.app.top.context.terrain


@pytest.fixture
def save(window, duel, tmp_path):
    opening.fight(window.app, open_file(duel), gm=True)
    window.match.save(path := tmp_path / "friday.battle")
    return path


def test_it_comes_back_in_the_editor_though_the_battle_had_just_been_saved(window, save):
    drawn = paint(window)
    window.crash()
    window.click(CONTINUE)
    window.crash()
    window.drop(save)
    window.click("Continue from there")
    assert window.app.top.context.terrain == drawn
    assert window.state.terrain.ground_at(MUD) == Ground.FLOOR
    window.click("Apply")
    window.crash()
    window.click(CONTINUE)
    assert window.app.top is window.screen
    assert window.state.terrain.ground_at(MUD) == Ground.DIFFICULT


def test_it_comes_back_in_a_campaign(campaigning):
    drawn = paint(campaigning)
    campaigning.crash()
    campaigning.click(CONTINUE)
    assert isinstance(editor := campaigning.app.top, TerrainEditor)
    assert editor.context.terrain == drawn


def test_what_is_discarded_is_in_no_autosave_and_no_save(window, save):
    paint(window)
    window.press("Cancel", "Discard")
    assert window.screen.work().values["unapplied"] is None
    paint(window)
    window.match.unsaved = True
    window.send(window.event(pygame.QUIT))
    window.press("Discard", "Save")
    assert not window.app.running and read_save(save).unapplied is None


@pytest.mark.parametrize(
    "change",
    [TerrainChanged(((Cell(-1, 99), Ground.WALL),)), TerrainChanged((), (Barrier("door", ()),))],
)
def test_a_change_that_does_not_fit_the_map_is_damage(window, save, change):
    journal = Journal("battle")
    journal.note(battle_document(dataclasses.replace(window.match.saved, unapplied=change), None))
    journal.release()
    with pytest.raises(FileError, match="the map"):
        read_battle(journal.autosave.path)
