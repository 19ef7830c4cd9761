"""Which is further on, a saved battle or an autosave of it."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from game.battle.engine.history import Battle
from game.files.autosaves.battles import is_within
from game.files.autosaves.entries import Contents, read_journal
from game.files.autosaves.store import Autosave, free_autosaves
from game.files.errors import FileError
from game.files.names import is_same_file
from game.files.user_files import fingerprint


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
