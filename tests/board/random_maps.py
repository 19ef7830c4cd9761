"""Random maps, thick with the ties that break geometry: lines through centres and corners."""

import random
from typing import get_args

from hypothesis import settings
from hypothesis import strategies as st

from game.board.terrain import Barrier, Cover, Ground, Terrain
from game.grid.grid import HALF, Grid, Layout

LAYOUTS = get_args(Layout)
KINDS = ("wall", "wall", "wall", "door", "window", "cover", "impassable")

# A seed, since lists drawn item by item are slow and lean towards empty maps.
dice = st.integers(0, 2**32).map(random.Random)


def examples(count):
    return settings(max_examples=count, deadline=None, derandomize=True, database=None)


def random_point(rng, grid):
    across, down = (each // HALF + 2 for each in grid.to_lattice(grid.extent))
    unit = rng.choice((HALF, HALF, HALF, HALF // 4, 1))
    return tuple(rng.randrange(-HALF, end * HALF, unit) for end in (across, down))


def random_barrier(rng, grid, kinds):
    points = [random_point(rng, grid)]
    for _ in range(rng.randint(1, 3)):
        x, y = points[-1]
        dx, dy = (rng.randint(-3, 3) * HALF for _ in range(2))
        choices = (x + dx, y), (x, y + dy), (x + dx, y + dy), random_point(rng, grid)
        points.append(rng.choice(choices))
    solid = len(points) > 2 and rng.random() < 0.2
    closed = (*points, points[0]) if solid else tuple(points)
    return Barrier(rng.choice(kinds), closed, solid=solid, cover=Cover(rng.randint(1, 3)))


def random_map(rng, layout, side=7, kinds=KINDS, clutter=1.0):
    """A terrain and some of its doors to have open."""
    grid = Grid(layout, rng.randint(side // 2, side), rng.randint(side // 2, side))
    share = rng.choice((0, 0.15, 0.4)) * clutter
    things = [*Ground, *[Ground.WALL] * 4]
    ground = bytes(rng.choice(things) if rng.random() < share else 0 for _ in grid.cells())
    count = rng.randint(0, round(6 * clutter))
    terrain = Terrain(grid, ground, tuple(random_barrier(rng, grid, kinds) for _ in range(count)))
    return terrain, frozenset(door for door in terrain.doors() if rng.random() < 0.5)
