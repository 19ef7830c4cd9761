"""What a click on the map would have the party do between fights."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from game.battle.model.commands import Refusal
from game.battle.model.figure import Figure, FigureId
from game.battle.model.state import State
from game.board.markers import Trap
from game.grid.cells import Cell, Point
from game.grid.footprints import place_at
from game.rules.combat.traps import is_on, trap_at
from game.rules.key.marching import March, MarchPlan, plan_march
from game.rules.key.searching import is_beside
from game.rules.spaces.registry import space_of
from game.rules.visibility.fog_of_war import as_explored, knows_door
from game.ui.battle.picking import door_at

_MOST_TRIED = 12


class Walk(NamedTuple):
    command: March
    plan: MarchPlan | Refusal
    words: str = ""
    """What it is for, if that is more than getting there."""


def walk_to(state: State, file: Sequence[Figure], point: Point) -> Walk:
    """To a door, up to a found trap, or to the nearest explored ground that they can reach."""
    known, keys = as_explored(state), tuple(figure.id for figure in file)
    grid = state.terrain.grid
    if (door := door_at(known, point)) is not None and knows_door(state, door):
        verb = "Close" if door in state.open_doors else "Open"
        return _planned(state, March(keys, door=door), f"{verb} the door")
    trap = trap_at(known, grid.cell_at(point))
    if trap and known.discoveries.is_armed(trap) and (walk := _up_to(state, file, trap)):
        return walk
    wanted = _planned(state, March(keys, place_at(grid, point, file[0].stats.size)))
    if isinstance(wanted.plan, MarchPlan) or wanted.plan.name != "no way":
        return wanted
    ways = space_of(known).paths(file[0], False, {}, limit=None)
    reached = (at for at in (file[0].at, *ways) if isinstance(at, Cell))
    near = sorted(reached, key=lambda at: math.dist(grid.centre(at), point))
    return _first_possible(state, keys, near) or wanted


def _planned(state: State, command: March, words: str = "") -> Walk:
    return Walk(command, plan_march(state, command), words)


def _first_possible(state: State, keys: tuple[FigureId, ...], places: list[Cell]) -> Walk | None:
    walks = (_planned(state, March(keys, at)) for at in places[:_MOST_TRIED])
    return next(
        (w for w in walks if isinstance(w.plan, MarchPlan) or w.plan.name == "no path"), None
    )


def _up_to(state: State, file: Sequence[Figure], trap: Trap) -> Walk | None:
    """The nimblest goes first, to disarm it. None if that one is beside it already."""
    known, grid = as_explored(state), state.terrain.grid
    best = max(file, key=lambda figure: (figure.can_act, figure.score("dex")))
    if is_beside(known, best, trap):
        return None
    ways = space_of(known).paths(best, False, {}, limit=None)
    around = {near for cell in (trap.cell, *trap.cells) for near in grid.neighbours(cell)}
    there = (replace(best, at=at) for at in sorted(around) if at in ways)
    safe = [f.cell for f in there if is_beside(known, f, trap) and not is_on(known, f, trap)]
    keys = best.id, *(figure.id for figure in file if figure is not best)
    walk = _first_possible(state, keys, sorted(safe, key=lambda at: ways[at][0].feet))
    return walk and walk._replace(words=f"{best.name} goes up to the trap")
