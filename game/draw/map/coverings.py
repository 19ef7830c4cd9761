"""What powers leave on the ground. Each part looks the same whichever tile it is drawn on."""

import math
import random
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import numpy as np
import pygame

from game.battle.model.powers import Covering
from game.draw.primitives import clouds, regions, shapes, theme
from game.draw.primitives.camera import Camera
from game.draw.primitives.clouds import Field, Ramp, noise
from game.draw.primitives.nearby import Boxes
from game.draw.primitives.paint_queue import PaintJob
from game.draw.primitives.theme import Colour, faded
from game.grid.cells import Cell, Point, between
from game.grid.grid import Grid

Segment: TypeAlias = tuple[Point, Point]

SPILL = 1.5
"""The most cells by which one is drawn beyond its own."""
_STRIP = 64

FIRE: Ramp = (
    (0, (20, 8, 4, 0)), (0.16, (30, 10, 6, 130)), (0.3, (150, 26, 8, 205)),
    (0.48, (238, 92, 14, 238)), (0.68, (255, 170, 40, 246)), (0.86, (255, 226, 120, 250)),
    (1, (255, 250, 215, 252)),
)  # fmt: skip
FOG: Ramp = (
    (0, (170, 180, 194, 0)), (0.3, (176, 186, 200, 105)), (0.65, (208, 215, 224, 190)),
    (1, (246, 248, 251, 228)),
)  # fmt: skip
FUMES: Ramp = (
    (0, (80, 96, 30, 0)), (0.3, (84, 92, 34, 135)), (0.65, (164, 172, 72, 195)),
    (1, (232, 232, 150, 228)),
)  # fmt: skip
_OIL: Ramp = (
    (0, (22, 17, 8, 215)), (0.35, (58, 44, 16, 200)), (0.55, (84, 66, 26, 200)),
    (0.68, (62, 76, 62, 200)), (0.76, (88, 68, 84, 205)), (0.86, (190, 160, 84, 215)),
    (1, (255, 246, 214, 240)),
)  # fmt: skip
_GAUZE: Ramp = ((0, (14, 14, 20, 0)), (0.4, (24, 24, 32, 84)), (1, (190, 194, 204, 110)))
_MURK: Ramp = ((0, (8, 4, 18, 0)), (0.3, (14, 8, 30, 140)), (1, (4, 2, 10, 205)))
_MOSS: Ramp = ((0, (14, 26, 10, 0)), (0.5, (18, 36, 12, 120)), (1, (40, 72, 24, 160)))


class Covered(NamedTuple):
    covering: Covering
    cells: frozenset[Cell]


def flames(within: Field, x: Field, y: Field, time: float = 0) -> Field:
    """The heat at each place. Noise that is bent by more noise curls into tongues."""
    bend_x, bend_y = noise(x, y, 1.5, 1 + time) * 0.2, noise(x, y, 1.5, 2 - time) * 0.2
    tongues = 1 - np.abs(noise(x + bend_x, (y + bend_y) * 0.7, 0.8, time / 2)) * 1.7
    heat: Field = within * (0.5 + 0.36 * tongues) + np.minimum(within, 0.5) * bend_y * 1.5
    return heat


def billows(within: Field, x: Field, y: Field, time: float = 0) -> Field:
    curl = noise(x, y, 3, 3 + time) * 0.4
    density: Field = within * 0.66 + np.minimum(1, 2.2 * within) * (
        noise(x + curl, y - curl, 1.5, time / 2) * 0.36 + 0.04
    )
    return density


def _slick(within: Field, x: Field, y: Field) -> pygame.Surface:
    depth = within + noise(x, y, 2.2, 4) * 0.3 * np.minimum(1, 3 * within)
    ripples = np.sin(noise(x, y, 3.5, 5) * 7) * 0.3 + 0.52
    rim = np.exp(-(((depth - 0.62) / 0.035) ** 2)) * (0.25 + noise(x, y, 2, 6) * 0.5)
    return clouds.coloured(ripples * ((depth - 0.5) * 6).clip(0, 1) + rim, _OIL, (depth - 0.5) * 30)


_WASHES: dict[Covering, Callable[[Field, Field, Field], pygame.Surface]] = {
    "flames": lambda *at: clouds.coloured(flames(*at), FIRE),
    "fog": lambda *at: clouds.coloured(billows(*at), FOG),
    "fumes": lambda *at: clouds.coloured(billows(*at), FUMES),
    "web": lambda *at: clouds.coloured(billows(*at), _GAUZE),
    "vines": lambda *at: clouds.coloured(billows(*at), _MOSS),
    "grease": _slick,
    "darkness": lambda *at: clouds.coloured(billows(*at), _MURK),
}
_EDGES: dict[Covering, Colour] = {
    "flames": (255, 150, 60), "fog": (225, 232, 240), "fumes": (200, 214, 110),
    "web": (236, 236, 240), "vines": (140, 200, 90), "grease": (214, 180, 96),
    "darkness": (150, 120, 210),
}  # fmt: skip


def drawing_covering(
    surface: pygame.Surface, camera: Camera, grid: Grid, covered: Covered
) -> PaintJob[None]:
    """A faint outline says just which cells count."""
    covering, cells = covered
    area = extent(camera, grid, cells).clip(surface.get_clip())
    if not area:
        return
    for top in range(area.top, area.bottom, _STRIP):
        strip = pygame.Rect(area.left, top, area.width, min(_STRIP, area.bottom - top))
        x, y = clouds.points_under(camera, strip, 1)
        if (within := clouds.inside(grid, cells, x, y)).any():
            surface.blit(_WASHES[covering](within, x, y), strip)
            yield
    if covering == "web":
        draw_web(surface, camera, grid, cells, _in_view(surface, camera, grid, cells))
    elif covering == "vines":
        _draw_vines(surface, camera, grid, cells)
    yield
    edges = regions.edges_in_view(surface, camera, grid, cells)
    shapes.strokes(surface, edges, faded(_EDGES[covering], 0.4), max(1, camera.scale / 45))


def extent(camera: Camera, grid: Grid, cells: frozenset[Cell]) -> pygame.Rect:
    (left, top), (right, bottom) = boxes_of(grid, cells).whole
    return camera.rect((left - SPILL, top - SPILL), (right + SPILL, bottom + SPILL))


@lru_cache(maxsize=32)
def boxes_of(grid: Grid, cells: frozenset[Cell]) -> Boxes:
    """Of the cells' centres, in sorted order."""
    return Boxes([grid.centre(cell)] for cell in sorted(cells))


def _in_view(
    surface: pygame.Surface, camera: Camera, grid: Grid, cells: frozenset[Cell]
) -> list[Cell]:
    ordered = sorted(cells)
    return [
        ordered[n] for n in boxes_of(grid, cells).near(camera.bounds(surface.get_clip()), SPILL)
    ]


def draw_segments(
    surface: pygame.Surface, camera: Camera, segments: list[Segment], colour: Colour, width: float
) -> None:
    """`width` is in cells."""
    pixels = [(camera.to_screen(a), camera.to_screen(b)) for a, b in segments]
    shapes.strokes(surface, pixels, colour, max(1, width * camera.scale))


def dice_for(cell: Cell, salt: int = 0) -> random.Random:
    return random.Random(cell.x * 7919 + cell.y * 104_729 + salt)


def towards(start: Point, angle: float, length: float) -> Point:
    return start[0] + math.cos(angle) * length, start[1] + math.sin(angle) * length


def draw_web(
    surface: pygame.Surface, camera: Camera, grid: Grid, cells: frozenset[Cell],
    drawn: list[Cell], strength: float = 1,
) -> None:  # fmt: skip
    orbs = [_orb(grid, cells, cell) for cell in drawn]
    spokes, threads = ([each for orb in orbs for each in orb[part]] for part in (0, 1))
    draw_segments(surface, camera, threads, faded(theme.WHITE, 0.65 * strength), 0.012)
    draw_segments(surface, camera, spokes, faded(theme.WHITE, 0.75 * strength), 0.016)


@lru_cache(maxsize=512)
def _orb(grid: Grid, cells: frozenset[Cell], cell: Cell) -> tuple[list[Segment], list[Segment]]:
    """Spokes, and the threads that sag between them. Every other cell has a big one."""
    dice = dice_for(cell)
    hub = towards(grid.centre(cell), dice.uniform(0, math.tau), 0.18)
    is_big, count, turn = (cell.x + cell.y) % 2 == 0, dice.randint(7, 9), dice.uniform(0, math.tau)
    if not is_big and sum(near in cells for near in grid.neighbours(cell)) > 5:
        return [], []
    ends = []
    for spoke in range(count):
        angle = turn + (spoke + dice.uniform(-0.25, 0.25)) * math.tau / count
        length = dice.uniform(0.8, 1.05) if is_big else dice.uniform(0.45, 0.65)
        while grid.cell_at(towards(hub, angle, length - 0.08)) not in cells:
            length -= 0.05
        ends.append(towards(hub, angle, length))
    threads: list[Segment] = []
    for share in (0.2, 0.38, 0.58, 0.8) if is_big else (0.35, 0.7):
        for a, b in pairwise(between(hub, end, share) for end in (*ends, ends[0])):
            sags = ((0, 0), (0.25, 0.09), (0.5, 0.12), (0.75, 0.09), (1, 0))
            threads += pairwise(between(between(a, b, along), hub, sag) for along, sag in sags)
    return [(hub, end) for end in ends], threads


def _draw_vines(
    surface: pygame.Surface, camera: Camera, grid: Grid, cells: frozenset[Cell]
) -> None:
    stems = [stem for c in _in_view(surface, camera, grid, cells) for stem in _stems(grid, c)]
    parts = [part for stem in stems for part in pairwise(stem)]
    draw_segments(surface, camera, parts, (16, 30, 10), 0.085)
    draw_segments(surface, camera, parts, (84, 132, 48), 0.045)
    for stem in stems:
        for count, (a, b) in enumerate(zip(stem[1::3], stem[2::3], strict=False)):
            angle = math.atan2(b[1] - a[1], b[0] - a[0]) + (1 if count % 2 else -1)
            outline = ((0, 0), (0.55, 0.1), (0.25, 0.16), (0, 0.21), (-0.25, 0.16), (-0.55, 0.1))
            leaf = [camera.to_screen(towards(a, angle + turn, far)) for turn, far in outline]
            shapes.polygon(surface, leaf, theme.mix((70, 128, 44), (156, 204, 84), count % 3 / 2))


def _stems(grid: Grid, cell: Cell) -> Iterator[list[Point]]:
    """Each ends in a curl."""
    dice = dice_for(cell)
    for _ in range(2):
        angle, way = dice.uniform(0, math.tau), dice.choice((-1, 1))
        stem = [towards(grid.centre(cell), angle + way * 0.6, -0.45)]
        for step in range(14):
            angle += way * (0.006 * step**2 - 0.08)
            stem.append(towards(stem[-1], angle, 0.125 - 0.006 * step))
        yield stem
