"""A deployment area for every side: the map's own where it has them, and fair ones where not."""

import math
from collections.abc import Collection, Sequence
from itertools import combinations, islice

from msgspec.structs import replace

from game.battle.state import State
from game.board.board import board_for
from game.board.terrain import Area, Terrain
from game.grid.cells import CELL_FEET, Cell, Feet
from game.grid.footprints import footprint
from game.grid.grid import Grid
from game.rules.common.deployment import deploy_the_rest, unplaced
from game.rules.common.objective_areas import cells_named, ground_to_hold

_USUAL_CELLS = 20
_GROWTHS = (0, 1, 2, 4)
"""Big figures may need more room than the count of their cells says."""
_FURTHEST = 90
"""On a big map, nobody should spend the battle walking."""


class NoRoom(Exception):
    """The map cannot hold the bands. The message says so for the user."""


def with_deployment_areas(state: State) -> State:
    """The map's deployment areas give way to one named for each side, which holds any band."""
    terrain, sides = state.terrain, [side.name for side in state.sides]
    ground = ground_to_hold(terrain, state.objective.area if state.objective else None).cells
    names = sorted({area.name for area in terrain.areas if area.kind == "deploy"})
    own = [_floor(terrain, cells_named(terrain, name, "deploy")) for name in names]
    own = [cells for cells in own if cells][: len(sides)]
    hearts = _hearts(terrain, ground, [heart_of(terrain.grid, cells) for cells in own], len(sides))
    seeds = [*own, *([heart] for heart in hearts[len(own) :])]
    biggest = max(_cells_under(state, side) for side in sides)
    for growth in _GROWTHS:
        wanted = max(_USUAL_CELLS, 2 * biggest) * growth or biggest
        if growth or len(own) == len(sides):
            areas = _grown(terrain, seeds, hearts, ground, wanted)
            laid_out = with_areas(state, areas)
            if _holds_any_band(laid_out, areas):
                return laid_out
    raise NoRoom(f"This map has no room to deploy {len(sides)} bands like these.")


def with_areas(state: State, areas: Sequence[Sequence[Cell]]) -> State:
    """These are the sides' deployment areas, in order."""
    kept = (area for area in state.terrain.areas if area.kind != "deploy")
    new = (Area("deploy", s.name, tuple(c)) for s, c in zip(state.sides, areas, strict=True))
    return replace(state, terrain=replace(state.terrain, areas=(*kept, *new)))


def _holds_any_band(state: State, areas: list[list[Cell]]) -> bool:
    """Rematches pass the areas round."""
    for turn in range(len(areas)):
        turned = with_areas(state, areas[turn:] + areas[:turn])
        if any(unplaced(deploy_the_rest(turned, s.name), s.name) for s in state.sides):
            return False
    return True


def _cells_under(state: State, side: str) -> int:
    sizes = (figure.stats.size for figure in unplaced(state, side))
    return sum(len(footprint(state.terrain.grid, Cell(0, 0), size)) for size in sizes)


def _floor(terrain: Terrain, cells: Collection[Cell]) -> list[Cell]:
    board = board_for(terrain, terrain.doors_open_at_start())
    return sorted(cell for cell in cells if board.can_stand(cell))


def heart_of(grid: Grid, cells: Collection[Cell]) -> Cell:
    """The one nearest to their middle."""
    xs, ys = zip(*map(grid.centre, cells), strict=True)
    middle = math.fsum(xs) / len(xs), math.fsum(ys) / len(ys)
    return min(sorted(cells), key=lambda cell: math.dist(grid.centre(cell), middle))


def walks_from(terrain: Terrain, cells: Collection[Cell]) -> dict[Cell, Feet]:
    """From their heart to everywhere, nearest first, through the doors that anyone may open."""
    if not (floor := _floor(terrain, cells)):
        return {}
    doors = frozenset(key for key, d in terrain.doors().items() if not (d.locked or d.secret))
    routes = board_for(terrain, terrain.doors_open_at_start()).routes(
        heart_of(terrain.grid, floor), "medium",
        odd=False, diagonals="5-10-5", blocked=(), limit=None, through_doors=doors,
    )  # fmt: skip
    return routes.reached()


def _hearts(terrain: Terrain, ground: Sequence[Cell], given: list[Cell], sides: int) -> list[Cell]:
    """The rest are all as far a walk from the ground, and as far from each other as can be."""
    if len(given) == sides:
        return given
    centre, walks = terrain.grid.centre, walks_from(terrain, ground)
    theirs = [walks[heart] for heart in given if heart in walks]
    rings: dict[Feet, list[Cell]] = {}
    for cell, feet in walks.items():
        if feet <= max([_FURTHEST, *theirs]) and cell not in ground and cell not in given:
            rings.setdefault(feet, []).append(cell)

    def gap(a: Cell, b: Cell) -> float:
        return math.dist(centre(a), centre(b))

    def spread(ring: list[Cell]) -> list[Cell]:
        hearts = list(given) or [max(ring, key=lambda cell: gap(cell, ring[0]))]
        while len(hearts) < sides:
            hearts.append(max(ring, key=lambda cell: min(gap(cell, other) for other in hearts)))
        return hearts

    def merit(feet: Feet, hearts: list[Cell]) -> float:
        unfair = abs(feet - sum(theirs) / len(theirs)) / CELL_FEET if theirs else 0
        return min(gap(a, b) for a, b in combinations(hearts, 2)) - unfair

    choices = [(feet, spread(ring)) for feet, ring in rings.items()]
    choices = [choice for choice in choices if len(set(choice[1])) == sides]
    if not choices:
        raise NoRoom(f"This map has no room to deploy {sides} bands.")
    return max(choices, key=lambda choice: merit(*choice))[1]


def _grown(
    terrain: Terrain,
    seeds: list[list[Cell]],
    hearts: list[Cell],
    ground: Sequence[Cell],
    wanted: int,
) -> list[list[Cell]]:
    """They take the nearest free cells in turn, so that none is crowded out."""
    taken: set[Cell] = set()
    areas = []
    for seed in seeds:
        areas.append([cell for cell in seed if cell not in taken])
        taken.update(seed)
    taken.update(ground)
    nearest = [(c for c in walks_from(terrain, [heart]) if c not in taken) for heart in hearts]
    for _ in range(wanted):
        for area, free in zip(areas, nearest, strict=True):
            more = list(islice(free, len(area) < wanted))
            area += more
            taken.update(more)
    return areas
