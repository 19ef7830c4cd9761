"""How an autosave or an earlier version of a file is described to the user."""

from datetime import date, datetime, timedelta
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from game.files.autosaves.entries import About, read_journal
from game.files.autosaves.store import Autosave, Fate, Kind
from game.files.disk import changed_at
from game.files.earlier_versions import DAYS_KEPT, Version
from game.files.errors import FileError, NewerFormat
from game.files.user_files import has_changed

_ICONS: dict[Kind, str] = {
    "battle": "sword", "campaign": "map", "scenario": "edit", "band": "shield",
    "skirmish": "flag", "deployment": "flag",
}  # fmt: skip
_FATES: dict[Fate | None, str] = {None: "Interrupted", "kept": "Not saved", "spare": "Spare copy"}


class Listing(NamedTuple):
    name: str
    detail: str
    icon: str
    fate: str
    file: str


class _Glance(NamedTuple):
    about: About
    is_sound: bool
    files: tuple[Path, ...] = ()


def listing(autosave: Autosave) -> Listing:
    when = autosave.changed_at
    about, is_sound, _ = _glance(autosave, when)
    icon = _ICONS[autosave.kind] if is_sound else "warning"
    fate = _FATES.get(autosave.fate, _until(when))
    return Listing(about.name, f"{about.detail} · {day_and_time(when)}", icon, fate, about.file)


def version_listing(version: Version) -> Listing:
    note, origin = version.note, version.origin
    deed = "Deleted from" if note.deleted else "Earlier version, in"
    detail = f"{deed} {origin.parent.name} · saved {day_and_time(note.saved_at)}"
    fate = _until(version.changed_at) if note.deleted else ""
    return Listing(origin.name, detail, "trash" if note.deleted else "file", fate, note.origin)


def _until(timestamp: float) -> str:
    last = datetime.fromtimestamp(timestamp) + timedelta(DAYS_KEPT)
    return f"Kept until {last.day} {last:%b}"


def day_and_time(timestamp: float) -> str:
    moment = datetime.fromtimestamp(timestamp)
    day = "today" if moment.date() == date.today() else f"{moment.day} {moment:%b %Y}"
    return f"{day} at {moment:%H:%M}"


def builds_on(autosave: Autosave) -> str:
    return _glance(autosave, autosave.changed_at).about.builds_on


def is_overtaken(autosave: Autosave) -> bool:
    """Its work's own file has been saved since, so it is not the newest state of that work."""
    when = autosave.changed_at
    about, _, files = _glance(autosave, when)
    later = [(file, at) for file in files if (at := changed_at(file)) > when]
    return any(_has_changed(file, at, about.as_read) for file, at in later)


@lru_cache(maxsize=64)
def _has_changed(file: Path, _changed_at: float, as_read: str) -> bool:
    return has_changed(file, as_read)


@lru_cache(maxsize=256)
def _glance(autosave: Autosave, _changed_at: float) -> _Glance:
    try:
        contents = read_journal(autosave.path)
    except NewerFormat:
        return _Glance(About(f"A {autosave.kind}", "From a newer Battlemat"), False)
    except FileError:
        return _Glance(About(f"A {autosave.kind}", "Damaged"), False)
    about = contents.about
    parts = ["Campaign"] * (autosave.kind == "campaign") + [about.detail]
    detail = " · ".join(parts + ["partly damaged"] * contents.is_cut)
    return _Glance(replace(about, detail=detail), not contents.is_cut, tuple(contents.files()))
