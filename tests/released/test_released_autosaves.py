"""Autosaves as each release stored them. Never regenerate one."""

from pathlib import Path

import pytest
from msgspec import Raw

from game.files.autosaves.battles import battle_in
from game.files.autosaves.documents import band_in, sketch_in
from game.files.autosaves.entries import read_journal
from game.files.band_files import read_band
from game.files.errors import FileError
from game.files.saves import read_save
from game.grid.cells import Cell
from tests.soak.twins import everything

FIRST = Path(__file__).with_name("1")


def journal(kind):
    return read_journal(FIRST / "autosaves" / f"{kind}-1.journal")


def test_a_battle_s_autosave_holds_what_its_save_does():
    saved = battle_in(journal("battle"))
    assert everything(saved) == everything(read_save(FIRST / "template.battle"))
    assert saved.battle.question.prompt == "Fighter: longsword on Orc 1"
    assert (saved.templates[0].template.aim, saved.warnings) == (Cell(4, 1), ())


def test_the_editor_s_autosave_opens():
    sketch, _, _ = sketch_in(journal("scenario"))
    assert (sketch.name, sketch.tile_meanings) == ("Half-drawn cellar", {2: "wall"})
    assert (len(sketch.state.figures), len(sketch.art.pictures)) == (3, 1)


def test_the_builder_s_autosave_opens():
    assert band_in(journal("band")) == read_band(FIRST / "band.toml")


@pytest.mark.parametrize(
    ("kind", "read"), [("battle", battle_in), ("scenario", sketch_in), ("band", band_in)]
)
def test_an_autosave_of_a_newer_document_is_refused(kind, read):
    contents = journal(kind)
    contents.whole.values |= {"format": Raw(b"99"), "novelty": Raw(b"1")}
    with pytest.raises(FileError, match=r"format 99.*update Battlemat"):
        read(contents)
