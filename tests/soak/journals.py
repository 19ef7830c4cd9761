"""Autosaves to fuzz, and what the window does on taking one up."""

import shutil
from pathlib import Path

from game.draw.compositor.scene import picture_of
from game.files.autosaves.battles import battle_in
from game.files.autosaves.documents import (
    SketchFiles,
    band_document,
    band_in,
    battle_document,
    sketch_in,
)
from game.files.autosaves.entries import read_journal
from game.files.autosaves.journal import AutosaveDocument, Journal
from game.files.autosaves.store import Autosave, Kind
from game.files.band_files import read_band
from game.files.opening import open_scenario
from game.files.units.armoury import load_armoury
from game.rules.commands import RollInitiative
from game.ui.screens.editor.model import roster
from game.ui.screens.editor.model.draft import Draft
from game.ui.screens.editor.saving import draft_work, recovered_draft
from game.warbands.band import band_value
from tests.computer import computer_command
from tests.soak import first_use
from tests.stored_files import write_band

SEEDS = ("battle-1.journal", "scenario-1.journal", "band-1.journal")


def lay_out(folder: Path) -> None:
    """From the scenario and the band that are there."""
    setup = open_scenario(folder / "brawl.toml")
    saved, journal = first_use.fresh_battle(setup), Journal("battle")
    journal.note(battle_document(saved, None))
    for turn in range(3):
        saved.battle.play(computer_command(saved.battle, "rookie") if turn else RollInitiative())
        journal.note(battle_document(saved, None))
    _move(journal, folder)
    others: dict[Kind, AutosaveDocument] = {
        "scenario": draft_work(Draft.of(setup), SketchFiles(None, None)),
        "band": band_document(read_band(folder / "band.toml"), None),
    }
    for kind, work in others.items():
        (journal := Journal(kind)).note(work)
        _move(journal, folder)


def _move(journal: Journal, folder: Path) -> None:
    path = journal.autosave.path
    shutil.copy(path, folder / f"{journal.autosave.kind}-1.journal")
    shutil.copytree(path.parent / "pictures", folder / "pictures", dirs_exist_ok=True)
    journal.close(keep=False)


def use_journal(path: Path) -> None:
    contents, kind = read_journal(path), Autosave(path).kind
    if kind == "battle":
        first_use.play(battle_in(contents), path.parent)
    elif kind == "band":
        band = band_in(contents)
        band_value(band, load_armoury(), band.measure)
        write_band(path.with_name("again.toml"), band)
    else:
        setup, (draft, _) = recovered_draft(*sketch_in(contents))
        ppi = min(12, 200 / max(draft.grid.extent))
        picture_of(draft.state, draft.art, draft.pictures, ppi=ppi)
        if not (roster.misplaced(draft.state) or roster.why_no_fight(draft.state)):
            first_use.play(first_use.fresh_battle(setup), path.parent)
