"""The ground that the players would know after exploring a whole map and finding no secret."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from game.battle.model.fog import Veil
from game.battle.model.state import State
from game.board.nodes import Ints, Nodes
from game.board.secret_doors import shut_secret_doors
from game.board.segments import Bools, Segments
from game.board.steps import Steps
from game.board.terrain import Barrier, Ground, Terrain
from game.board.travel import FLYING
from game.grid.cells import Cell

_SMALLEST_MAP = 12
"""Cells. Any fewer are only a pillar or a hut, and what lies round them is the map."""
_OPEN_EDGE = 0.25
"""Of the map's edge. With more floor there, its solid cells are trees and houses, not rock."""
_MOSTLY = 0.7


class WholeMap(NamedTuple):
    known: Bools
    """`[y, x]`."""
    has_secret_rooms: bool


def whole_map(state: State, dark: Bools | None) -> WholeMap:
    """Rock is left out along with what lies behind secret doors, so that the two look alike.

    `dark` is the cells whose art is plain black, or None on a blank mat.
    """
    terrain = state.terrain
    secrets = set(shut_secret_doors(terrain, state.open_doors))
    walls = [b for key, b in enumerate(terrain.barriers) if b.kind == "wall" or key in secrets]
    regions = _regions(terrain, walls)
    joined = _regions(terrain, [b for b in walls if b.kind == "wall"]) if secrets else regions
    sizes = np.bincount(regions.ravel())
    sizes[0] = 0

    def holding(cells: Bools) -> Bools:
        return (np.bincount(regions[cells], minlength=len(sizes)) > 0) & (sizes > 0)

    visited = holding(_visited(state))
    in_use = visited | holding(_mask(terrain, _landmarks(terrain)))
    rim = np.ones(regions.shape, np.bool_)
    rim[1:-1, 1:-1] = False
    if dark is None:
        is_rock = holding(rim)
    else:
        is_rock = np.bincount(regions[dark], minlength=len(sizes)) > _MOSTLY * sizes
    hidden = np.zeros_like(visited)
    for group in _groups(regions, joined):
        first = max(group, key=lambda each: (in_use[each] or not is_rock[each], sizes[each]))
        public = [each for each in group if visited[each]] or [first]
        hidden[group], hidden[public], in_use[public] = True, False, True
    # Round a secret room, rock is covered whatever its art, or the room would be the only blot.
    shown = in_use & ~hidden if hidden.any() else in_use | ~is_rock
    known: Bools = (shown & (sizes > 0))[regions]
    is_outdoors = known[rim].mean() > _OPEN_EDGE
    if not hidden.any() and (is_outdoors or known.sum() < _SMALLEST_MAP):
        known[:] = True
    return WholeMap(known, bool(hidden.any()))


def _regions(terrain: Terrain, walls: list[Barrier]) -> Ints:
    """`[y, x]`: a number for each stretch of floor that walls close off, and 0 inside a wall."""
    grid, solid = terrain.grid, terrain.ground_array() == Ground.WALL
    ground = (solid * Ground.WALL).astype(np.uint8).tobytes()
    bare, nodes = Terrain(grid, ground, tuple(replace(b, kind="wall") for b in walls)), Nodes(grid)
    steps = Steps(Segments(bare, nodes), nodes, False, FLYING)
    exits, numbers, count = (steps.free * steps.standable).tobytes(), [0] * nodes.count, 0
    for start in np.flatnonzero(steps.standable).tolist():
        if not numbers[start]:
            numbers[start] = count = count + 1
            queue = [start]
            for node in queue:
                for way, offset in enumerate(nodes.offsets):
                    if exits[node] >> way & 1 and not numbers[node + offset]:
                        numbers[node + offset] = count
                        queue.append(node + offset)
    found: Ints = np.array(numbers)[nodes.of_cells]
    return found


def _groups(regions: Ints, joined: Ints) -> list[list[int]]:
    """The regions that secret doors join to one another."""
    groups: dict[int, list[int]] = {}
    numbers, places = np.unique(regions, return_index=True)
    for number, whole in zip(numbers.tolist(), joined.ravel()[places].tolist(), strict=True):
        if number:
            groups.setdefault(whole, []).append(number)
    return [group for group in groups.values() if len(group) > 1]


def _visited(state: State) -> Bools:
    party = (f.cell for f in state.figures.values() if f.side == state.party and f.is_on_mat)
    veils = state.fog.array(state.terrain.grid)
    return _mask(state.terrain, party) | np.isin(veils, (Veil.EXPLORED, Veil.REVEALED))


def _landmarks(terrain: Terrain) -> Iterator[Cell]:
    """Cells that show the floor round them to be no rock."""
    for each in terrain.barriers:
        if each.kind in ("door", "window") and not each.secret:
            x, y = np.mean([*map(terrain.grid.to_point, set(each.points))], axis=0).tolist()
            yield terrain.grid.cell_at((x, y))
    for area in terrain.areas:
        yield from area.cells if area.kind in ("deploy", "stairs") else ()
    yield from (each.cell for each in terrain.markers.exits)


def _mask(terrain: Terrain, cells: Iterator[Cell]) -> Bools:
    mask = np.zeros(terrain.ground_array().shape, np.bool_)
    for x, y in filter(terrain.grid.__contains__, cells):
        mask[y, x] = True
    return mask
