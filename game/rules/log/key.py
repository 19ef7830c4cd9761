"""Pins, traps and searches in words."""

from game.battle.model import events as ev
from game.battle.model.discoveries import TrapChange
from game.battle.model.figure import FigureId
from game.battle.model.state import State
from game.util.words import definite, sentence

KeyEvent = ev.NoteVisited | ev.TrapChanged | ev.DoorFound | ev.Searched | ev.PictureShown

_DEEDS: dict[TrapChange, str] = {
    "spring": "springs", "trigger": "sets off", "reveal": "finds", "disarm": "disarms",
}  # fmt: skip
_RULINGS: dict[TrapChange, str] = {
    "reveal": "is found", "disarm": "is disarmed", "reset": "is set and hidden again",
    "waive": "is waived for the next move",
}  # fmt: skip


def doer(event: KeyEvent) -> FigureId | None:
    return None if isinstance(event, ev.NoteVisited | ev.PictureShown) else event.figure


def is_for_gm(state: State, event: KeyEvent) -> bool:
    if isinstance(event, ev.TrapChanged):
        is_known = state.discoveries.of(event.cell).found and event.change == "disarm"
        return not (is_known or event.change in ("spring", "trigger", "reveal"))
    return isinstance(event, ev.NoteVisited | ev.PictureShown)


def key_text(state: State, event: KeyEvent, who: str | None) -> str | None:
    """`who` is the name of its `doer`."""
    markers = state.terrain.markers
    match event:
        case ev.NoteVisited():
            notes = (note for note in markers.notes if note.cell == event.cell)
            titles = (f"area {n.number}" + f" ({n.name})" * bool(n.name) for n in notes)
            return None if event.looted else f"The party reaches {next(titles, 'a room')}"
        case ev.TrapChanged():
            name = definite(next((t.name for t in markers.traps if t.cell == event.cell), "trap"))
            if who and event.change in _DEEDS:
                return f"{who} {_DEEDS[event.change]} {name}"
            return (
                sentence(f"{name} {_RULINGS[event.change]}") if event.change in _RULINGS else None
            )
        case ev.DoorFound():
            return f"{who} finds a secret door" if who else "A secret door is found"
        case ev.Searched():
            deed, nothing = (
                ("searches", "finds") if event.sense == "search" else ("listens", "hears")
            )
            in_vain = not (event.found or event.by_gm)
            return f"{who} {deed}, rolling {event.total}" + f", and {nothing} nothing" * in_vain
        case ev.PictureShown():
            return "GM shows a picture" if event.picture else "GM takes the picture down"
