"""Putting figures in groups during play: by name, or by the room that they stand in."""

from collections.abc import Iterator

from game.battle.model.commands import Command, Refusal
from game.battle.model.events import GroupSet
from game.battle.model.figure import Figure, FigureId
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving
from game.board.marker_lists import spread
from game.board.markers import Note
from game.board.rooms import cells_of_note, is_outdoors, note_at, room_at
from game.board.terrain import Terrain
from game.grid.cells import Cell
from game.rules.rulebook import NO_FIGURE
from game.util.typed import LONGEST_NAME


class SetGroup(Command):
    """Whoever is in the fight stays in it, and whoever waits goes on waiting."""

    figures: tuple[FigureId, ...]
    group: str | None = None
    """Empty for none. With None, each joins the usual group of its room."""


def room_of(terrain: Terrain, cell: Cell) -> frozenset[Cell]:
    """What its pin is about, or with no pin the room round it."""
    note = note_at(terrain, cell)
    return cells_of_note(terrain, note) if note else room_at(terrain, cell)


def room_mates(state: State, figure: Figure) -> list[Figure]:
    """The living of its side in its room, itself among them."""
    room = room_of(state.terrain, figure.cell)
    side = (f for f in state.figures.values() if f.side == figure.side)
    return [f for f in side if f.id == figure.id or (f.is_living and f.cell in room)]


def usual_group(state: State, figure: Figure) -> str:
    """That of the nearest other in its room, or else a new one named after the place."""
    terrain, cell = state.terrain, figure.cell
    if known := [f for f in room_mates(state, figure) if f.group and f.id != figure.id]:
        return min(known, key=lambda mate: terrain.grid.feet_between(mate.cell, cell)).group
    if note := note_at(terrain, cell):
        return unused_name(state, name_after(note), figure, note.number)
    middle = spread(Note(cell, ""), room_at(terrain, cell)).cell
    name = f"{figure.stats.name} group" if is_outdoors(terrain, cell) else f"Room {middle}"
    return unused_name(state, name, figure, str(cell))


def name_after(note: Note) -> str:
    return note.name or f"Room {note.number}"


def unused_name(state: State, name: str, figure: Figure, mark: str) -> str:
    """With the mark after it, if it is the name of another figure's group."""
    taken = {f.group.casefold() for f in state.figures.values() if f.id != figure.id}
    return f"{name[: LONGEST_NAME - 10]} ({mark})" if name.casefold() in taken else name


def check_set(state: State, command: SetGroup) -> Refusal | None:
    if not command.figures or not state.figures.keys() >= set(command.figures):
        return NO_FIGURE
    figures = [state.figures[key] for key in command.figures]
    if command.group != "" and any(figure.side == state.party for figure in figures):
        return Refusal("party", "The party is in every fight, so it needs no group.")
    if all(figure.group == command.group for figure in figures):
        return Refusal("no change", "That changes nothing.")
    return None


def _settings(state: State, keys: tuple[FigureId, ...], name: str) -> Iterator[GroupSet]:
    """A name that differs from a group's only by its capitals means that group."""
    rest = (f for f in state.figures.values() if f.id not in keys)
    kin = [figure for figure in rest if figure.group.casefold() == name.casefold()]
    name = kin[0].group if kin else name
    in_fight = tuple(key for key in keys if state.round and not state.figures[key].is_waiting)
    if in_fight:
        yield GroupSet(in_fight, name, True)
    if others := tuple(key for key in keys if key not in in_fight):
        yield GroupSet(others, name, any(figure.alert for figure in kin))


def set_group(state: State, command: SetGroup) -> Resolving[State]:
    if command.group is not None:
        for event in list(_settings(state, command.figures, command.group)):
            state = yield event
        return state
    left = list(dict.fromkeys(command.figures))
    while left:
        first = state.figures[left[0]]
        keys = tuple(f.id for f in room_mates(state, first) if f.id in left)
        state = yield from set_group(state, SetGroup(keys, usual_group(state, first)))
        left = [key for key in left if key not in keys]
    return state


def with_newcomers(rule: Resolving[State], before: State) -> Resolving[State]:
    """After the rule, figures that it added join the groups of their rooms.

    In a fight they take part, unless that group waits. One who has come over to the party leaves
    its group.
    """
    state = yield from rule
    if state.map != before.map or state.figures is before.figures:
        return state
    if own := tuple(f.id for f in state.figures.values() if f.group and f.side == state.party):
        state = yield GroupSet(own, "", False)
    added = [f for key, f in state.figures.items() if key not in before.figures]
    for figure in added:
        if figure.side != state.party and not state.figures[figure.id].group:
            mates = room_mates(state, figure)
            name = usual_group(state, figure)
            kin = [each for each in mates if each.group == name]
            keys = tuple(f.id for f in mates if f.id not in before.figures)
            state = yield GroupSet(keys, name, kin[0].alert if kin else bool(state.round))
    return state
