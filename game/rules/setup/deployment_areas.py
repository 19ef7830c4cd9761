"""A deployment area for every side: the map's own where it has them, and fair ones where not."""

import math
from collections.abc import Collection, Iterable, Sequence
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
    hearts_of,
    middle_of,
)
from game.rules.setup.deployment import Placer, deploy_the_rest, front_first, unplaced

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
    grid = terrain.grid
    wanted = math.ceil(_ELBOW_ROOM * max(_cells_under(state, side) for side in sides))
    wanted = max(wanted, _USUAL_CELLS) if any(len(seed) == 1 for seed in seeds) else wanted
    most = max(len(unplaced(state, side)) for side in sides)
    roomy = min(_ROOM_TO_SPREAD * (most - 1), _MOST_SPREAD)
    walks = [walks_from(terrain, seed) for seed in seeds]
    # Where any cell of it scores, the race is to the nearest. Otherwise the sides just meet there.
    is_race = state.objective is not None and state.objective.kind == "hold-ground"
    to_ground = (_walks_off if is_race else walks_from)(terrain, ground)
    start_line = min(to_ground.get(cell, math.inf) for cell in chain(*seeds))
    for apart in _NO_MANS_LAND:
        areas: list[list[Cell]] = []
        spare: list[list[Cell]] = []
        taken = {*ground, *chain(*seeds)}
        for side, seed, mine in zip(sides, seeds, walks, strict=True):
            rivals = [other for other in walks if other is not mine]
            nearer = (c for c in mine if all(mine[c] + apart <= r.get(c, math.inf) for r in rivals))
            free = _outwards(grid, [c for c in nearer if c not in taken], seed, mine, to_ground)
            seed = [cell for cell in seed if not any(cell in area for area in areas)]
            areas.append(_grown(state, side, seed, free, mine, wanted))
            if is_race and len(seed) > 1:
                areas[-1] = _brought_up(grid, areas[-1], free, mine, to_ground, start_line)
            spare.append(_no_nearer(areas[-1], free, (to_ground, *rivals)))
            taken.update(areas[-1])
        laid_out = with_areas(state, _widened(grid, areas, spare, walks, roomy))
        if not any(unplaced(deploy_the_rest(laid_out, side), side) for side in sides):
            return laid_out
    return None


def _outwards(
    grid: Grid,
    cells: list[Cell],
    seed: list[Cell],
    walks: dict[Cell, Feet],
    to_ground: dict[Cell, Feet],
) -> list[Cell]:
    """An area spreads sideways and backwards before it steals a march."""
    front, ties = min(to_ground.get(cell, 0) for cell in seed), front_first(grid, seed)
    march = {cell: max(0, front - to_ground.get(cell, front)) for cell in cells}
    return sorted(cells, key=lambda c: (walks[c] + 2 * march[c], march[c], ties(grid.centre(c))))


def _brought_up(
    grid: Grid, area: list[Cell], free: list[Cell], walks: dict[Cell, Feet],
    to_ground: dict[Cell, Feet], start_line: float,
) -> list[Cell]:  # fmt: skip
    """A map's own area that is a little further from the ground grows towards it, until level."""
    room = [cell for cell in free if to_ground.get(cell, -1) >= start_line]
    room.sort(key=lambda cell: walks[cell] + 2 * to_ground[cell])
    while 0 < min(to_ground.get(cell, math.inf) for cell in area) - start_line <= FAIR_FEET:
        grown = _filled(grid, area, [c for c in room if c not in area], walks, len(area) + 2)
        if len(grown) == len(area):
            break
        area = grown
    return area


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

    def up_to(size: int) -> list[list[Cell]]:
        taken, wide = set(chain(*areas)), []
        for area, cells, mine in zip(areas, spare, walks, strict=True):
            wide.append(_filled(grid, area, [c for c in cells if c not in taken], mine, size))
            taken.update(wide[-1])
        return wide

    wide = up_to(most)
    size = min(map(len, wide))
    return wide if size >= most else up_to(size)


def _filled(
    grid: Grid, area: list[Cell], room: list[Cell], walks: dict[Cell, Feet], size: int
) -> list[Cell]:
    """With the first of `room` that leave it two cells wide throughout, up to `size`."""
    ranks, filled = {cell: nth for nth, cell in enumerate(room)}, dict.fromkeys(area)
    blocks: set[tuple[Cell, ...]] = set()
    added = area
    while added and len(filled) < size:
        for block in chain.from_iterable(_blocks(grid, cell) for cell in added):
            feet = [walks[c] for c in block if c in walks and (c in ranks or c in filled)]
            # A neighbour that is a much longer or shorter walk is beyond a wall.
            if len(feet) == len(block) and max(feet) - min(feet) <= _LONGEST_STEP:
                blocks.add(block)
        # Three new cells would hang on by a corner, but a lone cell has nothing else.
        most = min(size - len(filled), 2 if len(filled) > 1 else 3)
        gaps = (sorted((ranks[c] for c in b if c not in filled), reverse=True) for b in blocks)
        added = [room[nth] for nth in min((g for g in gaps if 0 < len(g) <= most), default=[])]
        filled |= dict.fromkeys(added)
    return list(filled)


def _blocks(grid: Grid, cell: Cell) -> list[tuple[Cell, ...]]:
    """The cells that meet at each of its corners."""
    near = [cell, *grid.neighbours(cell)]
    outlines = {each: grid.lattice_outline(each) for each in near}
    corners = ([c for c in near if corner in outlines[c]] for corner in outlines[cell])
    return [tuple(sorted(cells)) for cells in corners if len(cells) > 2]


def _grown(
    state: State,
    side: str,
    seed: list[Cell],
    free: list[Cell],
    walks: dict[Cell, Feet],
    wanted: int,
) -> list[Cell]:
    """Room for the big figures comes first, since loose cells are no use to them."""
    grid, placer = state.terrain.grid, Placer(state)
    order = front_first(grid, seed)
    from_back = sorted(seed, key=lambda cell: order(grid.centre(cell)), reverse=True)
    area, ranks = dict.fromkeys(seed), {c: nth for nth, c in enumerate([*from_back, *free])}
    big = (figure.stats for figure in unplaced(state, side) if span(figure.stats.size) > 1)
    for stats in sorted(big, key=lambda stats: -span(stats.size)):
        spaces = {at: footprint(grid, at, stats.size) for at in ranks}
        last = {at: max(ranks.get(c, math.inf) for c in cells) for at, cells in spaces.items()}
        spots = sorted((at for at in last if last[at] < math.inf), key=last.__getitem__)
        nearest = islice((spaces[at] for at in spots if placer.fits(stats, at)), wanted)
        space = min(nearest, key=lambda cells: len(set(cells).difference(area)), default=())
        area |= dict.fromkeys(space)
        for cell in space:
            del ranks[cell]
    filled = _filled(grid, list(area), free, walks, wanted)
    # Where passages are one cell wide, the band must still stand somewhere.
    more = (cell for cell in free if cell not in filled)
    return [*filled, *islice(more, max(0, _cells_under(state, side) - len(filled)))]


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
    feet = {cell: (max(one[cell], other[cell]), one[cell] + other[cell]) for cell in shared}
    best = min(feet.values())
    walks = walks_from(terrain, [cell for cell in shared if feet[cell] == best])
    return tuple(cell for cell, far in walks.items() if far <= _EVEN_GROUND)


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
    walks: dict[Cell, Feet] = {}
    for heart in hearts_of(terrain.grid, floor):
        reached = _routes(terrain, heart).reached()
        walks |= {cell: min(feet, walks.get(cell, feet)) for cell, feet in reached.items()}
    return dict(sorted(walks.items(), key=lambda each: each[1]))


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
