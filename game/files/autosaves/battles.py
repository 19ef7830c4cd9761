"""A battle as an autosave. Its document is a save's battle.json, less the latest state."""

import contextlib
import dataclasses
from collections.abc import Iterator
from pathlib import Path

import msgspec

from game.battle.engine.history import Battle
from game.files.autosaves.entries import Contents, read_journal
from game.files.autosaves.store import Autosave, free_autosaves
from game.files.errors import FileError
from game.files.names import is_same_file
from game.files.saves import SavedBattle, holds_all_of, unpacked
from game.files.user_files import fingerprint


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


def autosaves_of(file: Path) -> Iterator[tuple[Autosave, Contents]]:
    """Those of this save or campaign that no window is writing, the latest first."""
    for autosave in free_autosaves():
        if autosave.kind in ("battle", "campaign"):
            with contextlib.suppress(FileError):
                contents = read_journal(autosave.path)
                if contents.about.file and is_same_file(Path(contents.about.file), file):
                    yield autosave, contents


def retire_within(save: Path, battle: Battle) -> None:
    """Stops offering the save's autosaves whose play is all in `battle`, which it holds."""
    for autosave, contents in autosaves_of(save):
        if autosave.fate != "spare" and is_within(contents, battle):
            with contextlib.suppress(FileError):
                autosave.close("spare")


def later_autosave(save: Path, battle: Battle) -> Autosave | None:
    """One that went on from the save as it is now, and that the user has not thrown away."""
    for autosave, contents in autosaves_of(save):
        went_on = contents.about.as_read == fingerprint(save)
        if went_on and autosave.fate in (None, "kept") and not is_within(contents, battle):
            return autosave
    return None
