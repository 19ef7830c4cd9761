"""Which group a monster is in: by default that of its room, which is named after its pin."""

import re

from msgspec.structs import replace

from game.battle.model.figure import Figure
from game.battle.model.scenario import with_party_chosen
from game.battle.model.state import State
from game.board.markers import Note
from game.board.rooms import cells_of_note, is_outdoors, note_at
from game.files.toml.values import folded
from game.files.units.origins import on_the_players_side
from game.rules.gm.grouping import name_after, room_mates, room_of, unused_name, usual_group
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


def with_room_group(state: State, figure: Figure) -> State:
    """It joins those of its side in the room. Outdoors, only a pin begins a group."""
    mates = [each for each in room_mates(state, figure) if each.id != figure.id]
    is_a_room = note_at(state.terrain, figure.cell) or not is_outdoors(state.terrain, figure.cell)
    joins = is_foe(state, figure) and (any(each.group for each in mates) if mates else is_a_room)
    return state.with_figures([replace(figure, group=usual_group(state, figure) if joins else "")])


def after_moving(state: State, before: Figure) -> State:
    """One that leaves its room leaves that room's group, but not a group that the GM named."""
    figure, terrain = state.figures[before.id], state.terrain
    note = note_at(terrain, before.cell)
    if figure.cell in room_of(terrain, before.cell) or not _is_automatic(before.group, note):
        return state
    return with_room_group(state, figure)


def _is_automatic(group: str, note: Note | None) -> bool:
    name = re.sub(r" \(\S+\)$", "", group)
    return bool(_UNNAMED.fullmatch(name)) or (
        note is not None and name_after(note) in (name, group)
    )


def after_pinning(state: State, old: Note | None, new: Note) -> State:
    """The group in its room takes its name, unless the GM has named that group."""
    room = cells_of_note(state.terrain, new)
    inside = [f for f in state.figures.values() if f.cell in room and _is_automatic(f.group, old)]
    if not inside:
        return state
    rest = state.with_figures(replace(figure, group="") for figure in inside)
    name = unused_name(rest, name_after(new), inside[0], new.number)
    return state.with_figures(replace(figure, group=name) for figure in inside)


def enlist(state: State, figure: Figure, side: str) -> State:
    """The party has no groups."""
    if side == with_party_chosen(state).party:
        figure = replace(figure, stats=on_the_players_side(figure.stats))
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
    markers = state.terrain.markers
    traps = (
        replace(t, calls=name) if folded(t.calls) == folded(group) else t for t in markers.traps
    )
    terrain = replace(state.terrain, markers=replace(markers, traps=tuple(traps)))
    state = replace(state, terrain=terrain) if terrain != state.terrain else state
    return state.with_figures(replace(figure, group=name) for figure in groups[group])
