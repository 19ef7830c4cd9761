"""A battle as an autosave. Its document is a save's battle.json, less the latest state."""

import dataclasses
from pathlib import Path

import msgspec

from game.battle.engine.history import Battle
from game.files.autosaves.entries import Contents, read_journal
from game.files.errors import FileError
from game.files.saves import SavedBattle, holds_all_of, unpacked


def battle_in(contents: Contents) -> SavedBattle:
    """Raises FileError."""
    if "first" not in contents.whole.values:
        raise FileError(contents.path, "this is not the autosave of a battle")
    archive = contents.archive(records=contents.whole.records, latest=None)
    saved = unpacked(contents.path, archive)
    return dataclasses.replace(saved, warnings=(*contents.warnings, *saved.warnings))


def is_within(contents: Contents, battle: Battle) -> bool:
    """Whether the battle has all the play that the autosave has."""
    whole = contents.whole
    text = msgspec.json.encode(
        {**whole.values, **whole.pictures, "records": whole.records, "latest": None}
    )
    return not contents.is_cut and holds_all_of(battle, contents.path, text)


def read_battle(path: Path) -> SavedBattle:
    return battle_in(read_journal(path))
