"""How an autosave is described to the user."""

from datetime import date, datetime
from functools import lru_cache
from typing import NamedTuple

from game.files.autosaves.entries import read_journal
from game.files.autosaves.store import Autosave, Kind
from game.files.errors import FileError, NewerFormat

ICONS: dict[Kind, str] = {
    "battle": "sword", "campaign": "map", "scenario": "edit", "band": "shield",
}  # fmt: skip


class Listing(NamedTuple):
    autosave: Autosave
    name: str
    detail: str
    is_sound: bool


def listing(autosave: Autosave) -> Listing:
    name, stage, is_sound = _described(autosave, autosave.changed_at)
    return Listing(autosave, name, f"{stage} · {day_and_time(autosave.changed_at)}", is_sound)


def day_and_time(timestamp: float) -> str:
    moment = datetime.fromtimestamp(timestamp)
    day = "today" if moment.date() == date.today() else f"{moment.day} {moment:%b %Y}"
    return f"{day} at {moment:%H:%M}"


@lru_cache(maxsize=256)
def _described(autosave: Autosave, _changed_at: float) -> tuple[str, str, bool]:
    try:
        contents = read_journal(autosave.path)
    except NewerFormat:
        return f"A {autosave.kind}", "From a newer Battlemat", False
    except FileError:
        return f"A {autosave.kind}", "Damaged", False
    stage = contents.about.detail
    parts = (
        ["Campaign"] * (autosave.kind == "campaign")
        + [stage]
        + ["partly damaged"] * contents.is_cut
    )
    return contents.about.name, " · ".join(parts), not contents.is_cut
