"""How an autosave or an earlier version of a file is described to the user."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from game.files.autosaves.entries import FINISHED, About, read_journal
from game.files.autosaves.store import KEPT, Autosave, Kind, interrupted
from game.files.disk import changed_at
from game.files.errors import FileError, NewerFormat
from game.files.user_files import DAYS_KEPT, Version, has_changed

INTERRUPTED = "Interrupted"
_ICONS: dict[Kind, str] = {
    "battle": "sword", "campaign": "map", "scenario": "edit", "band": "shield",
    "skirmish": "flag", "deployment": "flag",
}  # fmt: skip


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


def listings(kept: Sequence[Autosave | Version]) -> list[Listing]:
    """Those that would read the same give their times to the second."""

    def described(each: Autosave | Version, seconds: bool = False) -> Listing:
        if isinstance(each, Autosave):
            return listing(each, seconds)
        return _version_listing(each, seconds)

    plain = [described(each) for each in kept]
    counts = Counter((shown.name, shown.detail) for shown in plain)
    return [
        described(each, True) if counts[shown.name, shown.detail] > 1 else shown
        for each, shown in zip(kept, plain, strict=True)
    ]


def listing(autosave: Autosave, seconds: bool = False) -> Listing:
    when = autosave.changed_at
    about, is_sound, _ = _glance(autosave, when)
    icon = _ICONS[autosave.kind] if is_sound else "warning"
    parts = about.detail, Path(about.file).name, day_and_time(when, seconds)
    detail = " · ".join(filter(None, parts))
    return Listing(about.name, detail, icon, _fate(autosave, about), about.file)


def _fate(autosave: Autosave, about: About) -> str:
    is_finished = FINISHED in about.detail
    if autosave.fate == "discarded":
        return _until(autosave.changed_at)
    if autosave.fate == "spare":
        return f"The last {KEPT} are kept" if is_finished else "Continued since"
    if _is_in_its_save(autosave):
        return "Same as its save"
    return "Not saved" if autosave.is_closed or is_finished else INTERRUPTED


def unsaved_work() -> list[Autosave]:
    """The interrupted autosaves that hold something which no save does, the latest first."""
    return [each for each in interrupted() if not _is_in_its_save(each)]


def _is_in_its_save(autosave: Autosave) -> bool:
    about = _glance(autosave, autosave.changed_at).about
    at = about.is_saved and changed_at(Path(about.file))
    return bool(at) and not _has_changed(Path(about.file), at, about.as_read)


def _version_listing(version: Version, seconds: bool) -> Listing:
    note, origin = version.note, version.origin
    deed = "Deleted from" if note.deleted else "Earlier version, in"
    detail = f"{deed} {origin.parent.name} · saved {day_and_time(note.saved_at, seconds)}"
    fate = _until(version.changed_at) if note.deleted else ""
    return Listing(origin.name, detail, "trash" if note.deleted else "file", fate, note.origin)


def _until(timestamp: float) -> str:
    last = datetime.fromtimestamp(timestamp) + timedelta(DAYS_KEPT)
    return f"Kept until {last.day} {last:%b}"


def day_and_time(timestamp: float, seconds: bool = False) -> str:
    moment = datetime.fromtimestamp(timestamp)
    day = "today" if moment.date() == date.today() else f"{moment.day} {moment:%b %Y}"
    return f"{day} at {moment:%H:%M}" + (f":{moment:%S}" if seconds else "")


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
