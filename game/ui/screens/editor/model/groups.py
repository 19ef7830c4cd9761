"""Which group a monster is in: by default that of its room, which is named after its pin."""

import re

from msgspec.structs import replace

from game.battle.model.figure import Figure
from game.battle.model.scenario import with_party_chosen
from game.battle.model.state import State
from game.board.marker_lists import spread
from game.board.markers import Note
from game.board.rooms import cells_of_note, is_outdoors, note_at, room_at
from game.files.toml.values import LONGEST_NAME, folded
from game.ui.screens.editor.model import roster
from game.ui.screens.editor.model.draft import EditError

_UNNAMED = re.compile(r"Room \S{1,6}")


def groups_in(state: State) -> dict[str, list[Figure]]:
    groups: dict[str, list[Figure]] = {}
    for figure in state.figures.values():
        if figure.group:
            groups.setdefault(figure.group, []).append(figure)
    return groups


def is_foe(state: State, figure: Figure) -> bool:
    party = with_party_chosen(state).party
    return figure.side != party if party else figure.stats.is_monster


def _name_of(note: Note) -> str:
    return note.name or f"Room {note.number}"


def _unused(state: State, name: str, but: Figure, mark: str) -> str:
    others = (f.group for f in state.figures.values() if f.id != but.id)
    return f"{name[: LONGEST_NAME - 10]} ({mark})" if folded(name) in map(folded, others) else name


def with_room_group(state: State, figure: Figure) -> State:
    """It joins those of its side in the room. Outdoors, only a pin begins a group."""
    terrain, cell = state.terrain, figure.cell
    note = note_at(terrain, cell)
    room = cells_of_note(terrain, note) if note else room_at(terrain, cell)
    mates = [f for f in state.figures.values() if f.side == figure.side and f.cell in room]
    mates = [each for each in mates if each.id != figure.id]
    if not is_foe(state, figure) or (not note and not mates and is_outdoors(terrain, cell)):
        group = ""
    elif mates:
        group = min(mates, key=lambda mate: terrain.grid.feet_between(mate.cell, cell)).group
    elif note:
        group = _unused(state, _name_of(note), figure, note.number)
    else:
        group = _unused(state, f"Room {spread(Note(cell, ''), room).cell}", figure, str(cell))
    return state.with_figures([replace(figure, group=group)])


def after_moving(state: State, before: Figure) -> State:
    """One that leaves its room leaves that room's group, but not a group that the GM named."""
    figure, terrain = state.figures[before.id], state.terrain
    note = note_at(terrain, before.cell)
    room = cells_of_note(terrain, note) if note else room_at(terrain, before.cell)
    if figure.cell in room or not _is_automatic(before.group, note):
        return state
    return with_room_group(state, figure)


def _is_automatic(group: str, note: Note | None) -> bool:
    name = re.sub(r" \(\S+\)$", "", group)
    return bool(_UNNAMED.fullmatch(name)) or (note is not None and _name_of(note) in (name, group))


def after_pinning(state: State, old: Note | None, new: Note) -> State:
    """The group in its room takes its name, unless the GM has named that group."""
    room = cells_of_note(state.terrain, new)
    inside = [f for f in state.figures.values() if f.cell in room and _is_automatic(f.group, old)]
    if not inside:
        return state
    rest = state.with_figures(replace(figure, group="") for figure in inside)
    name = _unused(rest, _name_of(new), inside[0], new.number)
    return state.with_figures(replace(figure, group=name) for figure in inside)


def enlist(state: State, figure: Figure, side: str) -> State:
    """The party has no groups."""
    state = roster.enlist(state, figure, side)
    figure = state.figures[figure.id]
    return state if is_foe(state, figure) else joined(state, figure, "")


def joined(state: State, figure: Figure, group: str) -> State:
    spelt = next((name for name in groups_in(state) if folded(name) == folded(group)), group)
    return state.with_figures([replace(figure, group=spelt)])


def renamed(state: State, group: str, name: str) -> State:
    groups = groups_in(state)
    if any(folded(other) == folded(name) for other in groups if other != group):
        raise EditError(f"There is already a group called {name}.")
    return state.with_figures(replace(figure, group=name) for figure in groups[group])
