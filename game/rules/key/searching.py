"""Searching for traps and secret doors, listening, and disarming what has been found."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from game.battle.model import events as ev
from game.battle.model.commands import Command, Refusal
from game.battle.model.dice import Dice
from game.battle.model.discoveries import Sense
from game.battle.model.figure import Figure, FigureId
from game.battle.model.plans import CheckPlan
from game.battle.model.powers import Attribute
from game.battle.model.questions import Roll, Rolled
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving, happen
from game.board.marker_lists import cells_under
from game.board.markers import Trap
from game.board.rooms import note_at
from game.board.terrain import Cover, DoorId
from game.grid.cells import CELL_FEET, Cell, Feet, between
from game.rules.combat import traps
from game.rules.combat.checks import rolled_check
from game.rules.combat.powers import PowerRules
from game.rules.key import rulings
from game.rules.key.encounters import warning_of
from game.rules.key.rulings import NO_TRAP, RevealDoor, SetTrap, TakeTreasure
from game.rules.rulebook import NO_FIGURE, Rule, ruling
from game.rules.spaces.registry import space_of
from game.util.words import definite

SEARCH_FEET: Feet = 15
EARSHOT: Feet = 40
DOOR_DC, _GOLD_DC = 20, 5
_LISTEN_DC, _FEET_A_POINT = 12, 10
_FUMBLE = 5
"""An attempt to disarm that fails by this much springs the trap."""
_USES: dict[Sense, Attribute] = {"search": "int", "listen": "wis"}
_WAYS = "east south-east south south-west west north-west north north-east"


class Search(Command):
    """A search, in which each searcher rolls once, against everything near it."""

    figures: tuple[FigureId, ...]
    sense: Sense = "search"
    by_gm: bool = True
    """It takes no action, and reveals nothing until the GM does."""


class TellHeard(Command):
    """The players learn which way a sound comes from."""

    figure: FigureId
    heard: FigureId


class Disarm(Command):
    figure: FigureId
    cell: Cell


class Secret(NamedTuple):
    """Something that a search could find."""

    name: str
    cell: Cell
    dc: int
    reveal: SetTrap | RevealDoor | TakeTreasure | TellHeard

    @property
    def subject(self) -> Command:
        """The same whoever finds it."""
        reveal = self.reveal
        return reveal if isinstance(reveal, TakeTreasure) else replace(reveal, figure=0)


def secrets_near(state: State, figure: Figure, sense: Sense) -> list[Secret]:
    if sense == "listen":
        return list(_sounds(state, figure))
    seen = space_of(state).field_of_view(figure, SEARCH_FEET) if figure.can("see") else None
    near = {*space_of(state).cells(figure)}
    near |= set() if seen is None else {Cell(x, y) for y, x in np.argwhere(seen).tolist()}
    hidden = [
        Secret(trap.name, trap.cell, trap.find_dc, SetTrap(trap.cell, "reveal", figure.id))
        for trap in state.terrain.markers.traps
        if not state.discoveries.of(trap.cell).found and near & cells_under(trap)
    ]
    note = note_at(state.terrain, figure.cell)
    if note and (gold := rulings.gold_left(state, note.cell)):
        hidden.append(Secret(f"{gold:,} gold", note.cell, _GOLD_DC, TakeTreasure(note.cell)))
    doors = _secret_doors(state, figure, near).items()
    return hidden + [
        Secret("secret door", at, DOOR_DC, RevealDoor(key, figure.id)) for key, at in doors
    ]


def _secret_doors(state: State, figure: Figure, near: set[Cell]) -> dict[DoorId, Cell]:
    """Each with the cell that is nearest to its middle."""
    space, doors = space_of(state), state.terrain.barriers
    small = replace(figure, stats=replace(figure.stats, size="medium"))
    inner = (replace(small, at=at) for at in sorted(near) if not space.room_for(small, at))
    beside = [
        (key, there.cell)
        for there in inner
        if space.in_range(figure, there, SEARCH_FEET - CELL_FEET)
        for key in space.doors_beside(there)
        if doors[key].secret and key not in state.open_doors
    ]
    grid = state.terrain.grid

    def apart(key: DoorId, cell: Cell) -> float:
        start, end = map(grid.to_point, (min(doors[key].points), max(doors[key].points)))
        return math.dist(between(start, end, 0.5), grid.centre(cell))

    return {
        door: min((at for key, at in beside if key == door), key=partial(apart, door))
        for door, _ in beside
    }


def _sounds(state: State, figure: Figure) -> Iterator[Secret]:
    """The nearest enemy out of sight in each direction."""
    space, ways = space_of(state), set[str]()
    for other in sorted(state.enemies_of(figure), key=lambda f: space.feet_between(figure, f)):
        feet, way = space.feet_between(figure, other), _way_to(state, figure, other)
        is_unseen = other.is_unknown or space.cover(figure, other) == Cover.FULL
        if feet <= EARSHOT and is_unseen and not other.is_helpless and way not in ways:
            ways.add(way)
            dc, tell = _LISTEN_DC + feet // _FEET_A_POINT, TellHeard(figure.id, other.id)
            yield Secret(f"{other.stats.name} to the {way}", other.cell, dc, tell)


def _way_to(state: State, figure: Figure, other: Figure) -> str:
    (x, y), (to_x, to_y) = (state.terrain.grid.centre(each.cell) for each in (figure, other))
    return _WAYS.split()[round(math.atan2(to_y - y, to_x - x) / (math.pi / 4)) % 8]


def _check_heard(state: State, command: TellHeard) -> Refusal | None:
    return None if {command.figure, command.heard} <= state.figures.keys() else NO_FIGURE


def _tell_heard(state: State, command: TellHeard) -> Resolving[State]:
    way = _way_to(state, state.figures[command.figure], state.figures[command.heard])
    yield from warning_of(state, [state.figures[command.heard]])
    return (yield from happen(ev.TraitUsed(command.figure, f"hears something to the {way}")))


def _reveal(state: State, secret: Secret) -> Resolving[State]:
    match command := secret.reveal:
        case SetTrap():
            return rulings.set_trap(state, command)
        case RevealDoor():
            return rulings.reveal_door(state, command)
        case TakeTreasure():
            return rulings.take_treasure(state, command)
        case TellHeard():
            return _tell_heard(state, command)


class Searching(NamedTuple):
    """What searching needs from its rule set."""

    powers: PowerRules
    skill_check: Callable[[State, Figure, str, int, Attribute], CheckPlan]
    """With a title, against a DC."""
    no_action_left: Callable[[State], Refusal | None]

    def rules(self) -> tuple[Rule, ...]:
        return (
            ruling(Search, self._check_search, self._search),
            ruling(TellHeard, _check_heard, _tell_heard),
            ruling(Disarm, self._check_disarm, self._disarm),
        )

    def _unable(self, state: State, key: FigureId, is_free: bool) -> Refusal | None:
        if (figure := state.figures.get(key)) is None:
            return NO_FIGURE
        if not figure.can_act:
            return Refusal("helpless", f"{figure.name} cannot act.")
        if is_free or state.turn is None:
            return None
        if state.turn.figure != key:
            return Refusal("not its turn", f"In a fight, {figure.name} must wait for its turn.")
        return self.no_action_left(state)

    def _check_search(self, state: State, command: Search) -> Refusal | None:
        unable = (self._unable(state, key, command.by_gm) for key in command.figures)
        return next(filter(None, unable), None) if command.figures else NO_FIGURE

    def _search(self, state: State, command: Search) -> Resolving[State]:
        """The roll is asked for with no number to beat, which would say that something is there."""
        sense, title = command.sense, command.sense.capitalize()
        if state.turn and not command.by_gm:
            state = yield ev.ActionSpent("search")
        for key in dict.fromkeys(command.figures):
            figure, attribute = state.figures[key], _USES[sense]
            dice = Dice((20,), self.skill_check(state, figure, title, DOOR_DC, attribute).bonus)
            roll: Rolled = yield Roll(
                "check", figure.side, dice, f"{figure.name}: {title}", key, any_total=True,
                purpose=f"to {sense}",
            )  # fmt: skip
            near = secrets_near(state, figure, sense)
            plans = (self.skill_check(state, figure, title, each.dc, attribute) for each in near)
            found = [place for place, plan in enumerate(plans) if plan.succeeds(roll)]
            state = yield ev.Searched(key, sense, roll.total, tuple(found), command.by_gm)
            for place in () if command.by_gm else found:
                state = yield from _reveal(state, near[place])
        if sense == "search" and not state.round:
            state = yield ev.TimePassed(1, "search")
        return state

    def _check_disarm(self, state: State, command: Disarm) -> Refusal | None:
        trap = traps.trap_at(state, command.cell)
        if trap is None or not state.discoveries.of(trap.cell).found:
            return NO_TRAP
        if not state.discoveries.is_armed(trap):
            return Refusal("no change", "It is harmless already.")
        if refusal := self._unable(state, command.figure, is_free=False):
            return refusal
        figure = state.figures[command.figure]
        if not is_beside(state, figure, trap):
            return Refusal("not beside", f"{figure.name} must be beside {definite(trap.name)}.")
        return None

    def _disarm(self, state: State, command: Disarm) -> Resolving[State]:
        trap, figure = traps.trap_at(state, command.cell), state.figures[command.figure]
        assert trap is not None
        if state.turn:
            state = yield ev.ActionSpent("search")
        title = f"tries to disarm {definite(trap.name)}"
        plan = self.skill_check(state, figure, title, trap.find_dc, "dex")
        state, result = yield from rolled_check(state, plan)
        if result.success:
            state = yield ev.TrapChanged(trap.cell, "disarm", figure.id)
        elif isinstance(result.roll, Rolled) and result.roll.total <= plan.needs - _FUMBLE:
            state = yield from traps.spring_all(self.powers, [trap], figure.id, state)
        return state


def is_beside(state: State, figure: Figure, trap: Trap) -> bool:
    space = space_of(state)
    places = space.overlapping(figure, cells_under(trap))
    return any(space.reaches(figure, replace(figure, at=at), CELL_FEET) for at in places)
