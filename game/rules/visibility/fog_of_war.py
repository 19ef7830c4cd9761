"""What the players' side sees, kept up to date as a command unfolds."""

from functools import lru_cache, partial, reduce
from itertools import pairwise

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from game.battle.engine.apply import apply
from game.battle.engine.view import view
from game.battle.model import events as ev
from game.battle.model.commands import Command, Refusal
from game.battle.model.figure import Figure
from game.battle.model.fog import FogRules, Veil, pack_cells, unpack_cells
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving, happen
from game.board.terrain import Barrier, DoorId, Ground, Terrain
from game.grid.cells import CELL_FEET, Feet
from game.grid.footprints import footprint
from game.grid.grid import Grid
from game.rules.rulebook import after_each_event
from game.rules.spaces.registry import space_of
from game.rules.visibility.light import DARK, has_darkness, levels_of, made_out
from game.util.caching import remembers_few, remembers_last

Cells = NDArray[np.bool_]


class SetFog(Command):
    rules: FogRules | None


class BrushFog(Command):
    cells: bytes
    """From `pack_cells`."""
    veil: Veil


def set_fog(state: State, command: SetFog) -> Resolving[State]:
    if command.rules is None:
        # One by one, so that no number is skipped for a hidden namesake.
        for figure in state.figures.values():
            if figure.unseen and not figure.hidden:
                yield ev.Sighted(figure.id)
        if not state.fog.veils:
            # Leaves a trace, by which the table knows not to switch it on again.
            nowhere = state.fog.array(state.terrain.grid) != Veil.UNEXPLORED
            yield ev.Veiled(pack_cells(nowhere), Veil.UNEXPLORED)
    return (yield from happen(ev.FogSet(command.rules)))


def fogged(state: State) -> State:
    """With the usual fog, unless the GM has chosen otherwise."""
    if not state.fog.is_untouched:
        return state
    state = apply(state, ev.FogSet(FogRules()))
    return reduce(apply, _discoveries(state), state)


def check_brush(state: State, command: BrushFog) -> Refusal | None:
    try:
        unpack_cells(state.terrain.grid, command.cells)
    except ValueError:
        return Refusal("off the map", "Those cells are not on this map.")
    return None


def brush_fog(state: State, command: BrushFog) -> Resolving[State]:
    return (yield from happen(ev.Veiled(command.cells, command.veil, by_gm=True)))


def lookouts(state: State, rules: FogRules) -> list[Figure]:
    """With "acting", the whole party still watches the enemy's turns."""
    if rules.eyes == "nobody":
        return []
    side = state.party
    own = (f for f in state.figures.values() if f.side == side and f.is_on_mat)
    party = [figure for figure in own if not figure.hidden or figure.is_invisible]
    if rules.eyes == "acting" and state.acting in party:
        return [state.current()[0]]
    return [figure for figure in party if figure.is_standing] or party


def sight_limit(state: State) -> Feet | None:
    """On a map that is dim or dark, the light alone says how far anyone sees."""
    rules = state.fog.rules
    return rules.sight if rules and state.terrain.markers.light == "bright" else None


@remembers_few
def in_sight(state: State, /) -> Cells:
    """`[y, x]`: the cells where the players see all, or all with no fog. Never to be changed."""
    grid, rules = state.terrain.grid, state.fog.rules
    if rules is None:
        return np.ones((grid.height, grid.width), np.bool_)
    space, veils = space_of(state), state.fog.array(grid)
    seen: Cells = veils == Veil.REVEALED
    is_dark, limit = has_darkness(state.terrain), sight_limit(state)
    if is_dark and seen.any():
        eyes = (figure for figure in lookouts(state, FogRules()) if figure.can("see"))
        seen &= reduce(np.logical_or, map(partial(made_out, state), eyes), levels_of(state) > DARK)
    for figure in lookouts(state, rules):
        if figure.can("see"):
            in_line = space.field_of_view(figure, limit)
            seen |= in_line & made_out(state, figure) if is_dark else in_line
        if is_dark or not figure.can("see"):
            for x, y in space.cells(figure):
                seen[y, x] = True
    hidden: Cells = veils == Veil.HIDDEN
    return seen & ~hidden


def on_show(state: State, seen: Cells) -> Cells:
    """`in_sight`, with the revealed ground that is too dark for figures to be seen on it."""
    shown: Cells = seen | (state.fog.array(state.terrain.grid) == Veil.REVEALED)
    return shown


def explored(state: State, seen: Cells) -> Cells:
    """The ground that the players know, given `in_sight`."""
    known: Cells = on_show(state, seen) | (state.fog.array(state.terrain.grid) == Veil.EXPLORED)
    return known


@remembers_last
def as_explored(state: State, /) -> State:
    """The party's view, with unexplored ground impassable, so that no path or preview maps it."""
    return fenced(view(state, state.party), walkable(state))


@remembers_last
def walkable(state: State, /) -> Cells:
    """The explored ground, and in the dark what the party can feel, or sees a light across."""
    seen = in_sight(state)
    cells = explored(state, seen).copy()
    if not (state.fog.rules and has_darkness(state.terrain)):
        return cells
    space = space_of(state)
    for figure in lookouts(state, state.fog.rules):
        in_line, between = space.field_of_view(figure, sight_limit(state)), np.zeros_like(cells)
        eye = np.array(figure.cell[::-1])
        if len(rays := np.argwhere(in_line & seen) - eye):
            shares = np.linspace(0, 1, 2 * np.abs(rays).max() + 1)[:, None, None]
            between[tuple((eye + shares * rays).round().astype(int).reshape(-1, 2).T)] = True
        cells |= (between & in_line) | space.field_of_view(figure, CELL_FEET)
    return cells


def fenced(state: State, known: Cells) -> State:
    """With the ground impassable, but for these cells and those that figures stand on."""
    terrain, is_open = state.terrain, known.copy()
    for figure in (each for each in state.figures.values() if each.is_on_mat):
        for x, y in footprint(terrain.grid, figure.cell, figure.stats.size):
            is_open[y, x] = True
    return replace(state, terrain=_fenced(terrain, is_open.tobytes()))


@lru_cache(4)
def _fenced(terrain: Terrain, cells: bytes) -> Terrain:
    ground = terrain.ground_array()
    is_open = np.frombuffer(cells, np.bool_).reshape(ground.shape) | (ground == Ground.WALL)
    return replace(terrain, ground=np.where(is_open, ground, np.uint8(Ground.IMPASSABLE)).tobytes())


def knows_door(state: State, door: DoorId) -> bool:
    """Whether it faces ground that the party has explored."""
    known = explored(state, in_sight(state))
    return faces(state.terrain.grid, state.terrain.barriers[door], known)


def faces(grid: Grid, barrier: Barrier, seen: Cells) -> bool:
    """Whether any of these cells lies along the barrier."""
    for (ax, ay), (bx, by) in pairwise(map(grid.to_point, barrier.points)):
        length = float(np.hypot(bx - ax, by - ay)) or 1
        for along in np.linspace(0, 1, 2 * round(length + 0.4) + 3)[1:-1].tolist():
            for aside in (-0.4 / length, 0.4 / length):
                x = ax + (bx - ax) * along + (by - ay) * aside
                y = ay + (by - ay) * along - (bx - ax) * aside
                if (cell := grid.cell_at((x, y))) in grid and seen[cell.y, cell.x]:
                    return True
    return False


def is_seen(state: State, figure: Figure, seen: Cells) -> bool:
    """Whether the players see it, given `in_sight`. They always know where their own are."""
    own = figure.side == state.party
    if figure.is_invisible:
        return own
    if figure.hidden or (state.fog.rules is None and state.party in figure.lost_to):
        return False
    return own or any(seen[y, x] for x, y in space_of(state).cells(figure))


def players_see(state: State, figure: Figure) -> bool:
    """Whether the table screen shows it."""
    return is_seen(state, figure, in_sight(fogged(state)))


def watched(rule: Resolving[State], state: State) -> Resolving[State]:
    """Looks round after each of a rule's events."""
    return after_each_event(rule, state, _look_round)


def _look_round(_: ev.Event, state: State) -> Resolving[State]:
    for event in _discoveries(state) if state.fog.rules else ():
        state = yield event
    return state


def _discoveries(state: State) -> list[ev.Event]:
    seen, acting = in_sight(state), state.acting
    takes_turns = state.fog.rules is not None and state.fog.rules.eyes == "acting"
    if takes_turns and acting and not is_seen(state, acting, seen):
        return []  # What the whole party saw in its turn would tell that it had one.
    new = seen & (state.fog.array(state.terrain.grid) == Veil.UNEXPLORED)
    events: list[ev.Event] = [ev.Veiled(pack_cells(new), Veil.EXPLORED)] if new.any() else []
    met = (f for f in state.figures.values() if f.unseen and is_seen(state, f, seen))
    return events + [ev.Sighted(figure.id) for figure in met]
