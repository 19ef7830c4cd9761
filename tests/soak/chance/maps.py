"""Small random maps, plain or cut into zones."""

from collections.abc import Sequence
from random import Random
from typing import TypeAlias

from msgspec.structs import replace

from game.battle.model.figure import Position
from game.board.terrain import Area, Ground, Terrain
from game.grid.cells import Cell
from game.grid.grid import Grid, Layout
from tests.boards import line, terrain_from

WIDTH, HEIGHT = 10, 8
MARKS = "." * 44 + "####~~~123=_++/"

Places: TypeAlias = Sequence[Position]
"""Places are drawn from a list, so that any space can be played by the same code."""


def random_cell(rng: Random, grid: Grid) -> Cell:
    return Cell(rng.randrange(grid.width), rng.randrange(grid.height))


def random_terrain(rng: Random, layout: Layout) -> Terrain:
    grid, barriers = Grid(layout, WIDTH, HEIGHT), []
    for kind in ("wall", "wall", "door", "door", "door", "window", "cover"):
        corners = grid.outline(random_cell(rng, grid))
        first = rng.randrange(len(corners))
        start, end = corners[first - 1], corners[first]
        if rng.random() < 0.3:
            end = end[0] + rng.uniform(-2, 2), end[1] + rng.uniform(-2, 2)
        flags = ("open", "locked", "secret") if kind == "door" else ()
        barriers.append(line(grid, kind, start, end, **{f: rng.random() < 0.25 for f in flags}))
    picture = "\n".join("".join(rng.choices(MARKS, k=WIDTH)) for _ in range(HEIGHT))
    terrain: Terrain = terrain_from(picture, layout, barriers)[0]
    return _uneven(rng, terrain) if rng.random() < 0.5 else terrain


def _uneven(rng: Random, terrain: Terrain) -> Terrain:
    """With two ledges, a few stairs and a pool."""

    def patch() -> tuple[Cell, ...]:
        x, y = rng.randrange(WIDTH - 2), rng.randrange(HEIGHT - 2)
        return _box(x, y, x + 2, y + 2)

    for feet in rng.sample([5, 10, 30], 2):
        terrain = terrain.with_heights(dict.fromkeys(ledge := patch(), feet))
    waters = Ground.DIFFICULT_WATER, Ground.DIFFICULT_WATER, Ground.IMPASSABLE_WATER
    terrain = terrain.with_ground({cell: rng.choice(waters) for cell in patch()})
    return replace(terrain, areas=(*terrain.areas, Area("stairs", "Steps", ledge[:2])))


def random_zones(rng: Random, layout: Layout) -> Terrain:
    """Four rooms round a crossing of walls, each wall with gaps, doors and windows in it."""
    x, y = rng.randint(3, WIDTH - 4), rng.randint(3, HEIGHT - 4)
    wall, floor = "#########+/=_.", "." * 30 + "~2#_"
    rows = (
        "".join(rng.choice(wall if x == i or y == j else floor) for i in range(WIDTH))
        for j in range(HEIGHT)
    )
    terrain: Terrain = terrain_from("\n".join(rows), layout)[0]
    corners = terrain.grid.outline(rng.choice(_box(x, 0, x, HEIGHT - 1)))
    barriers = [*terrain.barriers, line(terrain.grid, rng.choice(["wall", "window"]), *corners[:2])]
    flags = ("locked", "secret")
    barriers = [
        replace(b, **{flag: rng.random() < 0.2 for flag in flags}) if b.kind == "door" else b
        for b in barriers
    ]
    right, bottom = WIDTH - 1, HEIGHT - 1
    rooms = [
        (0, 0, x, y),
        (x + 1, 0, right, y),
        (0, y + 1, x - 1, bottom),
        (x, y + 1, right, bottom),
    ]
    zones = [Area("zone", f"Room {n}", _box(*room)) for n, room in enumerate(rooms)]
    stairs = Area("stairs", "Stairs", tuple(rng.choice(z.cells) for z in rng.sample(zones, 2)))
    return replace(terrain, barriers=tuple(barriers), areas=(*zones, stairs))


def _box(left: int, top: int, right: int, bottom: int) -> tuple[Cell, ...]:
    return tuple(Cell(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1))
