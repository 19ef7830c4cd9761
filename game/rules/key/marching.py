"""Between fights, the party walks in file over the ground that it has explored, and works doors."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from game.battle.model import events as ev
from game.battle.model.commands import Command, Refusal
from game.battle.model.figure import Figure, FigureId, Position
from game.battle.model.state import State
from game.battle.model.stats import StatBlock
from game.battle.protocols.rule_set import Resolving, happen
from game.battle.protocols.space import Path, Stride
from game.board.marker_lists import cells_under
from game.board.terrain import DoorId
from game.grid.cells import Feet
from game.rules.combat import traps
from game.rules.combat.wounds import find_room
from game.rules.key.encounters import alarming, encounter, foes_near, not_exploring
from game.rules.rulebook import NO_FIGURE
from game.rules.spaces.registry import space_of
from game.rules.visibility.fog_of_war import as_explored, knows_door
from game.rules.visibility.hiding import found_beside

FORCING_MINUTES = 10
LOCKED = "finds the door locked"
_NOISE: Feet = 60
"""How far off a door is heard to break."""
_NO_WAY = Refusal("no way", "The party knows no way there.")


class March(Command):
    """The first leads, and each of the rest follows the one before. They stop at any danger."""

    figures: tuple[FigureId, ...]
    to: Position | None = None
    door: DoorId | None = None
    """In place of `to`: they walk up to it, and open or close it."""
    force: bool = False
    """If the door is locked they break it open, which takes time and is heard."""


class MarchPlan(NamedTuple):
    leader: Figure
    steps: tuple[Position, ...]


def hangs_back(stats: StatBlock) -> bool:
    """It fights from a distance."""
    shoots = any(attack.is_ranged and not attack.thrown for attack in stats.attacks)
    return shoots or any(power.damage for power in stats.powers if power.uses is None)


def _walks(figure: Figure) -> bool:
    return figure.can_act and figure.can("walk")


def marching_order(state: State) -> list[Figure]:
    """The toughest lead, the badly hurt keep behind, and those who cannot walk are carried."""

    def place(figure: Figure) -> tuple[int, ...]:
        stats = figure.stats
        is_frail = 3 * figure.hp < stats.hp
        return not _walks(figure), is_frail, -stats.hp * stats.ac // (1 + hangs_back(stats))

    party = (f for f in state.figures.values() if f.side == state.party and f.is_living)
    return sorted(party, key=place)


def _way(known: State, walker: Figure, to: Position) -> Path | None:
    """Round every trap that has been found, if it can be."""
    space = space_of(known)
    shunned = (space.overlapping(walker, cells_under(t)) for t in traps.shunned(known, walker))
    risks = {at: 1 for places in shunned for at in places if at != walker.at}
    ways = space.paths(walker, False, risks, limit=None, goal=to).get(to, ())
    return min(ways, key=lambda way: (way.provoked, way.feet), default=None)


def _beside_door(known: State, walker: Figure, door: DoorId) -> Position | None:
    """The nearest place to work it from."""
    space = space_of(known)
    ways = space.paths(walker, False, {}, limit=None)
    trapped = {cell for trap in traps.shunned(known, walker) for cell in cells_under(trap)}
    places = sorted(ways, key=lambda at: (at in trapped, ways[at][0].feet))
    beside = (
        at for at in (walker.at, *places) if door in space.doors_beside(replace(walker, at=at))
    )
    return next((at for at in beside if not _blocks(known, replace(walker, at=at), door)), None)


def _blocks(known: State, walker: Figure, door: DoorId) -> bool:
    alone = replace(known, figures={walker.id: walker})
    return door in known.open_doors and space_of(alone).in_doorway(door) is not None


def _known_to(state: State, figures: Iterable[FigureId]) -> State:
    """What the party knows, without those who march, since they make way for each other."""
    known = as_explored(state)
    return replace(known, figures={k: f for k, f in known.figures.items() if k not in figures})


def plan_march(state: State, command: March) -> MarchPlan | Refusal:
    """On what the party knows, so that neither the way nor a refusal betrays anything."""
    if refusal := not_exploring(state):
        return refusal
    keys, party = command.figures, {figure.id for figure in marching_order(state)}
    if not keys or len(party.intersection(keys)) < len(keys):
        return NO_FIGURE
    leader, known, to = state.figures[keys[0]], _known_to(state, keys), command.to
    if not _walks(leader):
        return Refusal("helpless", f"{leader.name} cannot walk.")
    if command.door is not None:
        if command.door not in known.terrain.doors() or not knows_door(state, command.door):
            return Refusal("no door", "There is no door there.")
        to = _beside_door(known, leader, command.door)
    if to == leader.at:
        is_idle = command.door is None
        return Refusal("no path", "They are there already.") if is_idle else MarchPlan(leader, ())
    if to is None or space_of(known).room_for(leader, to):
        return _NO_WAY
    if others := space_of(known).occupants(leader, to):
        return Refusal("occupied", f"{others[0].name} is standing there.")
    way = _way(known, leader, to)
    return MarchPlan(leader, way.steps) if way else _NO_WAY


def march(state: State, command: March) -> Resolving[State]:
    plan, keys = plan_march(state, command), command.figures
    assert isinstance(plan, MarchPlan)
    known, steps, trail = _known_to(state, keys), list(plan.steps), [plan.leader.at]
    stays, is_halted = keys[0], False
    while not is_halted and (places := _pace(state, known, keys, steps[:1])):
        was, steps = state.figures, steps[1:]
        state = yield ev.Marched(tuple(places.items()))
        trail += [was[key].at for key in reversed(places)]
        caught = [k for k in places if traps.stepped_on(state, was[k], state.figures[k])]
        for key in places:
            state = yield from _look_beside(state, key)
        # A trap springs once the command is over, under whoever is then on it.
        stays, is_halted = (*caught, stays)[0], bool(caught or encounter(state))
    for key in sorted(keys, key=lambda key: key == stays):
        state = yield from _make_room(state, state.figures[key], trail)
    if is_halted or steps:
        return state
    for ahead, key in pairwise(keys):
        if not _steps_towards(known, state.figures[key], state.figures[ahead], or_beside=True):
            yield ev.TraitUsed(key, "finds no safe way to follow")
    if command.door is not None and command.door in space_of(state).doors_beside(
        state.figures[keys[0]]
    ):
        state = yield from _work_door(state, keys[0], command.door, command.force)
    return state


def _pace(
    state: State, known: State, keys: Sequence[FigureId], step: Sequence[Position]
) -> dict[FigureId, Position]:
    """Where each who moves is after one more step. With no `step`, only stragglers do."""
    space, file = space_of(state), [state.figures[key] for key in keys]

    def is_barred(figure: Figure, to: Position) -> bool:
        return bool(space.in_the_way(figure, to))

    if step and is_barred(file[0], step[0]):
        return {}
    places = {keys[0]: step[0]} if step else {}
    for index, figure in enumerate(file[1:], 1):
        ahead = file[index - 1]
        way = _steps_towards(known, figure, ahead)
        # It takes the place that was left, or else closes up.
        if way and (ahead.id in places or len(way) > 1) and not is_barred(figure, way[0]):
            taken = (places.get(each.id, each.at) for each in file[:index])
            is_passing = len(way) > 2
            if is_passing or way[0] not in taken:
                places[figure.id] = way[0]
    return places


def _steps_towards(
    known: State, figure: Figure, ahead: Figure, *, or_beside: bool = False
) -> tuple[Position, ...]:
    """None of them is onto a trap that has been found and is still armed."""
    if figure.at == ahead.at:
        return (figure.at,) * or_beside
    if isinstance(space_of(known).stride(figure, ahead.at, False), Stride):
        steps: tuple[Position, ...] = (ahead.at,)
    else:
        steps = way.steps if (way := _way(known, figure, ahead.at)) else ()
    walked = steps[: len(steps) - or_beside]
    is_safe = not any(traps.stepped_on(known, figure, replace(figure, at=at)) for at in walked)
    return steps if is_safe else ()


def _make_room(state: State, figure: Figure, trail: Sequence[Position]) -> Resolving[State]:
    """One who has stopped in another's place falls back the way that they came."""
    space = space_of(state)
    if figure.is_standing and space.occupants(figure, figure.at):
        for at in reversed(trail):
            is_free = not (space.room_for(figure, at) or space.occupants(figure, at))
            if is_free and not traps.stepped_on(state, figure, replace(figure, at=at)):
                return (yield from happen(ev.Marched(((figure.id, at),))))
    return (yield from find_room(state, figure))


def _work_door(state: State, key: FigureId, door: DoorId, force: bool) -> Resolving[State]:
    is_open = door in state.open_doors
    if is_open and space_of(state).in_doorway(door):
        return (yield from happen(ev.TraitUsed(key, "cannot close the door: it is blocked")))
    if state.terrain.barriers[door].locked and not is_open:
        if not force:
            return (yield from happen(ev.TraitUsed(key, LOCKED)))
        yield ev.TraitUsed(key, "breaks the lock")
        state = yield ev.TimePassed(FORCING_MINUTES, "waiting")
        for event in alarming(state, foes_near(state, [state.figures[key]], _NOISE)):
            state = yield event
    state = yield ev.DoorMoved(door, not is_open, key)
    return (yield from _look_beside(state, key))


def _look_beside(state: State, key: FigureId) -> Resolving[State]:
    for found in found_beside(state, state.figures[key]):
        if found.hidden:
            state = yield ev.Revealed(found.id)
    return state
