"""What `battlemat check` finds in the files that no command opens by themselves."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from game.files.autosaves.documents import band_in, choices_in, deployment_in, sketch_in
from game.files.autosaves.entries import JOURNAL_SUFFIX, Contents, read_journal
from game.files.autosaves.store import Autosave
from game.files.disk import read_bytes
from game.files.errors import FileError
from game.files.folders import user_folder
from game.files.maps.tiled.read import read_part
from game.files.settings import LARGEST_FILE, is_settings, read_settings
from game.files.units.armoury import load_armoury
from game.files.units.powers import load_powers

_WORK: dict[str, Callable[[Contents], object]] = {
    "scenario": sketch_in,
    "band": band_in,
    "skirmish": choices_in,
    "deployment": deployment_in,
}
_TILED = {".tsx": "tileset", ".tsj": "tileset", ".tx": "template", ".tj": "template"}


def part_findings(path: Path) -> dict[str, Any] | None:
    """None for any other kind of file. Raises FileError."""
    if kind := _TILED.get(path.suffix.lower()):
        name, warnings = read_part(path, kind)
        return {"kind": kind, "name": name, "warnings": list(warnings)}
    if is_settings(path):
        if unknown := read_settings(path, read_bytes(path, LARGEST_FILE)).unknown:
            raise FileError(path, "; ".join(unknown[:5]))
        return {"kind": "settings", "name": path.stem, "warnings": []}
    if path.suffix.lower() == JOURNAL_SUFFIX and (read := _WORK.get(Autosave(path).kind)):
        read(contents := read_journal(path))
        return {"kind": "autosave", "name": contents.about.name, "warnings": contents.warnings}
    # These two are also read as any other file is, but may hold less than a war band may.
    if path.resolve() == (user_folder() / "bestiary.toml").resolve():
        load_armoury()
    elif path.resolve() == (user_folder() / "powers.toml").resolve():
        load_powers()
    return None
