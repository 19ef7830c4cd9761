"""What follows from moving about a keyed map: rooms are visited, and traps are stumbled on."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from game.battle.model.commands import Command
from game.battle.model.events import GroupJoined, NoteVisited, TrapChanged
from game.battle.model.figure import Figure, Position
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving
from game.board.markers import Note
from game.board.rooms import note_at
from game.rules.combat import traps
from game.rules.combat.powers import PowerRules
from game.rules.combat.wounds import find_room
from game.rules.gm.overrides import Overrule, OverruleGroup
from game.rules.rulebook import Rule, after_each_event
from game.rules.spaces.registry import space_of

_note_at = lru_cache(256)(note_at)


def notes_here(state: State) -> list[Note]:
    """The pins in whose rooms the party stands."""
    if not state.terrain.markers.notes:
        return []
    party = (figure for figure in state.standing() if figure.side == state.party)
    return [*dict.fromkeys(filter(None, (_note_at(state.terrain, each.cell) for each in party)))]


def resolve(rules: PowerRules, entry: Rule, state: State, command: Command) -> Resolving[State]:
    """Any command, with what it comes to on a map that has pins or traps."""
    markers = state.terrain.markers
    if markers.traps and isinstance(command, OverruleGroup) and not state.round:
        command = _up_to_a_trap(state, command)
    resolving = entry.resolve(state, command)
    after = yield from (_visiting(resolving, state) if markers.notes else resolving)
    is_placed = state.round and isinstance(command, Overrule | OverruleGroup)
    if markers.traps and after.map == state.map and not is_placed:
        after = yield from _spring_underfoot(rules, state, after)
    return (yield from _visit(after)) if after.terrain.markers.notes else after


def _visit(state: State) -> Resolving[State]:
    for note in notes_here(state):
        if note.cell not in state.discoveries.visited:
            state = yield NoteVisited(note.cell)
    return state


def _visiting(rule: Resolving[State], state: State) -> Resolving[State]:
    """Notes each room on the way, and one whose creatures start a fight on seeing the party."""
    state = yield from _visit(state)
    figures = state.figures

    def visit(event: object, state: State) -> Resolving[State]:
        nonlocal figures
        if isinstance(event, GroupJoined) and event.why == "sight" and event.figures:
            lair = _note_at(state.terrain, state.figures[event.figures[0]].cell)
            if lair and lair.cell not in state.discoveries.visited:
                state = yield NoteVisited(lair.cell)
        if state.figures is not figures:
            state = yield from _visit(state)
            figures = state.figures
        return state

    return (yield from after_each_event(rule, state, visit))


def _spring_underfoot(rules: PowerRules, before: State, state: State) -> Resolving[State]:
    """Under whoever has been dragged, pushed or dropped onto one. A move springs its own."""
    pusher, has_moved = before.acting and before.acting.side, False
    for key, was in before.figures.items():
        now = state.figures[key]
        if not was.is_on_mat or (was.at, was.height) == (now.at, now.height):
            continue
        has_moved = True
        comes_on = traps.entered if pusher not in (None, now.side) else traps.stepped_on
        old, new = before.discoveries.of, state.discoveries.of
        if fresh := [t for t in comes_on(state, was, now) if old(t.cell) == new(t.cell)]:
            state = yield from traps.spring_all(rules, fresh, key, state)
            state = yield from find_room(state, state.figures[key])
    for status in state.discoveries.traps:
        if status.waived and has_moved:
            state = yield TrapChanged(status.cell, "enforce")
    return state


def _up_to_a_trap(state: State, drag: OverruleGroup) -> OverruleGroup:
    """The first who would spring one stops on it, with the rest in file behind."""
    group = [state.figures[figure.id] for figure in drag.figures]
    way = (*drag.way, drag.figures[0].at)
    for steps, at in enumerate(way if drag.way else ()):
        for figure in group:
            there = replace(figure, at=at)
            fits = not space_of(state).room_for(figure, at)
            if fits and traps.stepped_on(state, figure, there):
                rest = [each for each in group if each is not figure]
                places = (*reversed(way[:steps]), *(each.at for each in group))
                behind = _in_file(state.with_figures([there]), rest, places)
                return replace(drag, figures=(there, *behind), way=way[:steps])
    return drag


def _in_file(state: State, figures: list[Figure], places: tuple[Position, ...]) -> Iterator[Figure]:
    """Any for whom these places have no room stay where they are."""
    for figure in figures:
        space = space_of(state)
        free = (
            at for at in places if not (space.room_for(figure, at) or space.occupants(figure, at))
        )
        moved = replace(figure, at=next(free, figure.at))
        state = state.with_figures([moved])
        yield moved
