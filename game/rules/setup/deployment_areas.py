"""A deployment area for every side: the map's own where it has them, and fair ones where not."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, combinations, islice, product

import numpy as np
from msgspec.structs import replace

from game.battle.model.state import State
from game.board.board import board_for
from game.board.routes import Routes
from game.board.terrain import Area, Terrain
from game.grid.cells import CELL_FEET, Cell, Feet
from game.grid.footprints import footprint, span
from game.grid.grid import Grid
from game.rules.rounds.objectives import (
    cells_named,
    deployment_area,
    ground_to_hold,
    heart_of,
    middle_of,
)
from game.rules.setup.deployment import Placer, deploy_the_rest, unplaced

FAIR_FEET = 10
"""The most that one side may be nearer to the ground than another."""
_TOO_CLOSE = 40
_TRIES = 5
_MOST_SEARCHES = 32
_USUAL_CELLS = 20
_ELBOW_ROOM = 1.4
"""Cells to deploy in for each that the biggest band covers."""
_ROOM_TO_SPREAD = 5
"""Cells for each figure of the biggest band past the first, if they steal no march."""
_MOST_SPREAD = 60
_LONGEST_STEP = 15
"""In feet: a diagonal into difficult ground."""
_NO_MANS_LAND = (20, 10, 0)
"""The feet that are kept between areas: the first of these that leaves every band room."""
_EVEN_GROUND = 10
"""Its radius in feet."""
_FURTHEST = 90
"""On a big map, nobody should spend the battle walking."""


class NoRoom(Exception):
    """The map cannot hold the bands. The message says so for the user."""


def with_deployment_areas(state: State, own: Sequence[Collection[Cell]] | None = None) -> State:
    """The map's areas, or `own`, give way to one named for each side, which holds its band."""
    given = [sorted(cells) for cells in own or maps_own_areas(state.terrain)][: len(state.sides)]
    best = _laid_out(state, given) if len(given) == len(state.sides) else None
    if best is None:
        # Areas that were drawn for fewer sides may leave no even places for the rest.
        kept = [given, []] if 0 < len(given) < len(state.sides) else [[]]
        tries = (seeds for each in kept for seeds in _completed(state, each))
        layouts = filter(None, (_laid_out(state, seeds) for seeds in tries))
        best = min(layouts, key=lambda each: max(FAIR_FEET, _head_start(each)), default=None)
    if best is None:
        raise NoRoom("This map has no room for these bands.")
    return best


def _ground(state: State) -> tuple[Cell, ...]:
    return ground_to_hold(state.terrain, state.objective.area if state.objective else None).cells


def _head_start(state: State) -> Feet:
    homes = (deployment_area(state, side.name) for side in state.sides)
    feet = [far or 0 for far in walks_to(state.terrain, _ground(state), homes)]
    return max(feet) - min(feet)


def walks_to(
    terrain: Terrain, ground: Collection[Cell], homes: Iterable[Collection[Cell]]
) -> list[Feet | None]:
    """From the best cell of each to the nearest of the ground. None where there is no way."""
    return [_walk_to(terrain, _floor(terrain, ground), _floor(terrain, home)) for home in homes]


def _walk_to(terrain: Terrain, ground: list[Cell], home: list[Cell]) -> Feet | None:
    if not ground or not home:
        return None
    if not set(home).isdisjoint(ground):
        return 0
    grid, heart, best = terrain.grid, heart_of(terrain.grid, ground), None
    # The likeliest come first, since the best so far bounds each later search.
    for cell in sorted(_edge(grid, home), key=lambda each: grid.feet_between(each, heart)):
        routes = _routes(terrain, cell, best, ground)
        if (end := routes.nearest_goal()) is not None:
            best = routes.reached()[end]
    return best


def _laid_out(state: State, seeds: list[list[Cell]]) -> State | None:
    terrain, ground, sides = state.terrain, _ground(state), [side.name for side in state.sides]
    wanted = math.ceil(_ELBOW_ROOM * max(_cells_under(state, side) for side in sides))
    wanted = max(wanted, _USUAL_CELLS) if any(len(seed) == 1 for seed in seeds) else wanted
    most = max(len(unplaced(state, side)) for side in sides)
    roomy = min(_ROOM_TO_SPREAD * (most - 1), _MOST_SPREAD)
    hearts = [heart_of(terrain.grid, seed) for seed in seeds]
    walks = [walks_from(terrain, [h]) for h in hearts]
    # Where any cell of it scores, the race is to the nearest. Otherwise the sides just meet there.
    is_race = state.objective is not None and state.objective.kind == "hold-ground"
    to_ground = (_walks_off if is_race else walks_from)(terrain, ground)
    for apart in _NO_MANS_LAND:
        areas: list[list[Cell]] = []
        spare: list[list[Cell]] = []
        taken = {*ground, *chain(*seeds)}
        for side, seed, mine in zip(sides, seeds, walks, strict=True):
            rivals = [other for other in walks if other is not mine]
            nearer = (c for c in mine if all(mine[c] + apart <= r.get(c, math.inf) for r in rivals))
            free = _outwards([c for c in nearer if c not in taken], seed, mine, to_ground)
            seed = [cell for cell in seed if not any(cell in area for area in areas)]
            areas.append(_grown(state, side, seed, free, wanted))
            spare.append(_no_nearer(areas[-1], free, (to_ground, *rivals)))
            taken.update(areas[-1])
        laid_out = with_areas(state, _widened(terrain.grid, areas, spare, walks, roomy))
        if not any(unplaced(deploy_the_rest(laid_out, side), side) for side in sides):
            return laid_out
    return None


def _outwards(
    cells: list[Cell], seed: list[Cell], walks: dict[Cell, Feet], to_ground: dict[Cell, Feet]
) -> list[Cell]:
    """An area spreads sideways and backwards before it steals a march."""
    front = min(to_ground.get(cell, 0) for cell in seed)
    return sorted(cells, key=lambda c: walks[c] + 2 * max(0, front - to_ground.get(c, front)))


def _no_nearer(
    area: list[Cell], cells: list[Cell], goals: Iterable[dict[Cell, Feet]]
) -> list[Cell]:
    """Those that are no nearer than the area is to any of the goals."""
    for goal in goals:
        front = min((goal[cell] for cell in area if cell in goal), default=0)
        cells = [cell for cell in cells if goal.get(cell, front) >= front]
    return cells


def _widened(
    grid: Grid,
    areas: list[list[Cell]],
    spare: list[list[Cell]],
    walks: list[dict[Cell, Feet]],
    most: int,
) -> list[list[Cell]]:
    """Each from its spare cells, up to `most`, or to what the most cramped of them can have."""
    taken, wide = set(chain(*areas)), []
    for area, cells, mine in zip(areas, spare, walks, strict=True):
        wings = _wings(grid, area, set(cells) - taken, mine)
        wide.append([*area, *islice(wings, max(0, most - len(area)))])
        taken.update(wide[-1])
    size = min(map(len, wide))
    return [cells[: max(size, len(area))] for area, cells in zip(areas, wide, strict=True)]


def _wings(
    grid: Grid, area: list[Cell], room: set[Cell], walks: dict[Cell, Feet]
) -> Iterator[Cell]:
    """Cells to add one by one, a layer at a time and hollows first, so that it has no tendrils."""
    layers: dict[Cell, int] = {}
    touches: Counter[Cell] = Counter()

    def take(cell: Cell) -> None:
        room.discard(cell)
        touches.pop(cell, None)
        for near in grid.neighbours(cell):
            # A neighbour that is a much longer or shorter walk is beyond a wall.
            if near in room and abs(walks[near] - walks.get(cell, 0)) <= _LONGEST_STEP:
                layers.setdefault(near, layers.get(cell, 0) + 1)
                touches[near] += 1

    for cell in area:
        take(cell)
    while snug := [cell for cell, count in touches.items() if count > 1]:
        cell = min(snug, key=lambda c: (layers[c] - touches[c], layers[c], walks[c], c))
        take(cell)
        yield cell


def _grown(state: State, side: str, seed: list[Cell], free: list[Cell], wanted: int) -> list[Cell]:
    """Room for the big figures comes first, since loose cells are no use to them."""
    grid, placer = state.terrain.grid, Placer(state)
    area, allowed = dict.fromkeys(seed), {*seed, *free}
    big = (figure.stats for figure in unplaced(state, side) if span(figure.stats.size) > 1)
    for stats in sorted(big, key=lambda stats: -span(stats.size)):
        spots = (at for at in chain(seed, free) if placer.fits(stats, at))
        spaces = filter(allowed.issuperset, (footprint(grid, at, stats.size) for at in spots))
        nearest = islice(spaces, wanted)
        space = min(nearest, key=lambda cells: len(set(cells).difference(area)), default=())
        area |= dict.fromkeys(space)
        allowed.difference_update(space)
    more = [cell for cell in free if cell not in area]
    return [*area, *more[: max(0, wanted - len(area))]]


def maps_own_areas(terrain: Terrain) -> list[list[Cell]]:
    """None if they are too close for a match: such areas are for an ambush or a brawl."""
    names = sorted({area.name for area in terrain.areas if area.kind == "deploy"})
    floors = (_floor(terrain, cells_named(terrain, name, "deploy")) for name in names)
    own = [cells for cells in floors if cells]
    pairs = (pair for one, other in combinations(own, 2) for pair in product(one, other))
    return [] if any(terrain.grid.feet_between(*pair) <= _TOO_CLOSE for pair in pairs) else own


def even_ground(terrain: Terrain) -> tuple[Cell, ...]:
    """Half way between the map's first two deployment areas, or else its middle."""
    one, other = [*(walks_from(terrain, c) for c in maps_own_areas(terrain)[:2]), {}, {}][:2]
    if not (shared := [cell for cell in one if cell in other]):
        return middle_of(terrain)
    spot = min(shared, key=lambda cell: (max(one[cell], other[cell]), one[cell] + other[cell]))
    return tuple(c for c, feet in walks_from(terrain, [spot]).items() if feet <= _EVEN_GROUND)


def with_areas(state: State, areas: Sequence[Sequence[Cell]]) -> State:
    """These are the sides' deployment areas, in order."""
    kept = (area for area in state.terrain.areas if area.kind != "deploy")
    new = (Area("deploy", s.name, tuple(c)) for s, c in zip(state.sides, areas, strict=True))
    return replace(state, terrain=replace(state.terrain, areas=(*kept, *new)))


def _cells_under(state: State, side: str) -> int:
    sizes = (figure.stats.size for figure in unplaced(state, side))
    return sum(len(footprint(state.terrain.grid, Cell(0, 0), size)) for size in sizes)


def _floor(terrain: Terrain, cells: Collection[Cell]) -> list[Cell]:
    board = board_for(terrain, terrain.doors_open_at_start())
    return sorted(cell for cell in cells if board.can_stand(cell))


def walks_from(terrain: Terrain, cells: Collection[Cell]) -> dict[Cell, Feet]:
    """From their heart to everywhere, nearest first, through the doors that anyone may open."""
    if not (floor := _floor(terrain, cells)):
        return {}
    return _routes(terrain, heart_of(terrain.grid, floor)).reached()


def _walks_off(terrain: Terrain, ground: Collection[Cell]) -> dict[Cell, Feet]:
    """To everywhere from the nearest part of the ground. A long edge is sampled."""
    edge, cells = _edge(terrain.grid, _floor(terrain, ground)), list(walks_from(terrain, ground))
    nodes = board_for(terrain).nodes.array(cells)
    feet = np.full(len(cells), np.inf)
    for start in edge[:: 1 + len(edge) // _MOST_SEARCHES]:
        np.minimum(feet, _routes(terrain, start).feet_at(nodes), out=feet)
    return {cell: int(far) for cell, far in zip(cells, feet, strict=True) if far < np.inf}


def _edge(grid: Grid, cells: list[Cell]) -> list[Cell]:
    inside = set(cells)
    return [cell for cell in cells if not inside.issuperset(grid.neighbours(cell))]


def _routes(
    terrain: Terrain, start: Cell, limit: Feet | None = None, goals: Iterable[Cell] = ()
) -> Routes:
    return board_for(terrain, terrain.doors_open_at_start()).routes(
        start, "medium", odd=False, diagonals="5-10-5", blocked=(), limit=limit,
        through_doors=board_for(terrain).shut_doors, goals=goals,
    )  # fmt: skip


def _completed(state: State, seeds: list[list[Cell]]) -> list[list[list[Cell]]]:
    """The best few ways to add a cell for each side that has no area.

    Those are all as far a walk from the ground, and as far from each other as can be.
    """
    terrain, ground, sides = state.terrain, _ground(state), len(state.sides)
    given = [heart_of(terrain.grid, seed) for seed in seeds]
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
    best = sorted(choices, key=lambda choice: -merit(*choice))[:_TRIES]
    return [seeds + [[heart] for heart in hearts[len(seeds) :]] for _, hearts in best]
