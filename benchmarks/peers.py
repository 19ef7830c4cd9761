"""Sight and movement against python-tcod and scipy. Words after the command pick the rows."""

import random
import sys
from collections.abc import Callable, Iterator
from functools import cache, partial, reduce
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import tcod.constants
import tcod.map
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from benchmarks.maps import KINDS
from benchmarks.timing import duration, in_turn, print_table, verdict
from game.board.board import Board, board_for
from game.board.routes import Routes
from game.board.segments import Bools
from game.board.steps import halves_for
from game.board.terrain import Ground
from game.grid.cells import CELL_FEET, Cell, Feet
from game.grid.grid import Grid, Layout

SIZES = ((40, 30), (100, 100), (300, 300))
SEED = 2024
FIGURES = 50
PARTY, LIGHTS, TORCH = 5, 30, 20


class Scene(NamedTuple):
    board: Board
    figures: list[Cell]
    """Where the figures stand, anywhere on the map."""


class Race(NamedTuple):
    """The same work, done so many times over by each."""

    ours: Callable[[], object]
    theirs: Callable[[], object]
    times: int


@cache
def _scene(kind: str, layout: Layout, size: tuple[int, int]) -> Scene:
    terrain = KINDS[kind](Grid(layout, *size), SEED)
    # With its doors shut, a map of rooms would leave little to see and nowhere to go.
    board = board_for(terrain, frozenset(terrain.doors()))
    floor = list(filter(board.can_stand, terrain.grid.cells()))
    return Scene(board, random.Random(SEED).sample(floor, FIGURES))


def _shadowcast(board: Board) -> Callable[[Cell, int | None], Bools]:
    clear = board.terrain.ground_array() != Ground.WALL
    algorithm = tcod.constants.FOV_SYMMETRIC_SHADOWCAST
    return lambda eye, radius: tcod.map.compute_fov(
        clear, (eye.y, eye.x), radius or 0, algorithm=algorithm
    )


def field_of_view(scene: Scene, radius: int | None) -> Race:
    board, eyes, theirs = scene.board, scene.figures[:20], _shadowcast(scene.board)
    return Race(_each(board.field_of_view, eyes, radius), _each(theirs, eyes, radius), len(eyes))


def _each(work: Callable[[Cell, Any], object], cells: list[Cell], given: Any) -> Callable[[], None]:
    def run() -> None:
        for cell in cells:
            work(cell, given)

    return run


def sight(scene: Scene) -> Race:
    """tcod's only symmetric sight is a field of view, so it casts one from each figure."""
    board, figures, cast = scene.board, scene.figures, _shadowcast(scene.board)
    xs, ys = np.array(figures).T
    eyes, targets = np.triu_indices(len(figures), 1)

    def ours() -> Bools:
        nodes = np.array(board.nodes.of_all(figures))
        return board.sight_lines(nodes[eyes], nodes[targets])

    return Race(ours, lambda: [cast(eye, None)[ys, xs] for eye in figures], 1)


def lit_sight(scene: Scene) -> Race:
    """How brightly lit each cell is that any of the party sees, with every light cast afresh.

    tcod is given only the cells round each light, and the pattern of a torch ready made.
    """
    board, cast = scene.board, _shadowcast(scene.board)
    party, places = scene.figures[:PARTY], scene.figures[PARTY : PARTY + LIGHTS]
    clear = board.terrain.ground_array() != Ground.WALL
    dark, far = np.zeros(clear.shape, np.uint8), 2 * TORCH // CELL_FEET
    apart = np.abs(np.mgrid[-far : far + 1, -far : far + 1])
    feet = (apart.max(0) + apart.min(0) // 2) * CELL_FEET
    torch = (feet <= TORCH).astype(np.uint8) + (feet <= 2 * TORCH)

    def seen(levels: Any, view: Callable[[Cell, None], Bools]) -> Any:
        return levels * reduce(np.logical_or, (view(eye, None) for eye in party))

    def ours() -> Any:
        return seen(board.lit(dark, [(cell, TORCH) for cell in places]), board.field_of_view)

    def theirs() -> Any:
        levels, algorithm = dark.copy(), tcod.constants.FOV_SYMMETRIC_SHADOWCAST
        for x, y in places:
            up, left = min(y, far), min(x, far)
            box = np.s_[y - up : y + far + 1, x - left : x + far + 1]
            lit, near = (
                tcod.map.compute_fov(clear[box], (up, left), 0, True, algorithm),
                levels[box],
            )
            shed = torch[far - up : far - up + len(lit), far - left : far - left + lit.shape[1]]
            np.maximum(near, shed * lit, out=near)
        return seen(levels, cast)

    return Race(ours, theirs, 1)


@cache
def _graph(board: Board) -> Any:
    """Each allowed step between cells in reading order, at its cost in halves of a step."""
    grid, steps = board.grid, []
    for start in filter(board.can_stand, grid.cells()):
        for direction, offset in enumerate(grid.steps):
            end = grid.moved(start, offset)
            if step := board.step(start, end, "medium", False, "5-10-5"):
                halves = halves_for(grid, direction, "5-10-5") << step.difficult
                steps.append((halves, start.y * grid.width + start.x, end.y * grid.width + end.x))
    costs, starts, ends = np.array(steps, np.int32).T
    return csr_array((costs.astype(float), (starts, ends)), shape=(grid.width * grid.height,) * 2)


def distances(scene: Scene, limit: Feet | None) -> Race:
    board, graph = scene.board, _graph(scene.board)
    starts = scene.figures[: 20 if limit else 3]

    def ours(start: Cell, limit: Feet | None) -> Routes:
        return board.routes(start, "medium", odd=False, diagonals="5-10-5", blocked=(), limit=limit)

    def theirs(start: Cell, halves: float) -> Any:
        return dijkstra(graph, indices=start.y * board.grid.width + start.x, limit=halves)

    halves = np.inf if limit is None else limit // CELL_FEET * 2 + 1
    for start in starts:
        feet = ours(start, limit).feet_at(board.nodes.of_cells.ravel())
        if not np.array_equal(feet, np.floor(theirs(start, halves) / 2) * CELL_FEET):
            raise SystemExit(f"scipy's distances from {start} are not ours on {board.grid}")
    return Race(_each(ours, starts, limit), _each(theirs, starts, halves), len(starts))


class Work(NamedTuple):
    title: str
    peer: str
    target: float
    race: Callable[[Scene], Race]


WORKS = (
    Work("Field of view, radius 12", "tcod", 1.5, partial(field_of_view, radius=12)),
    Work("Field of view, radius 24", "tcod", 1.5, partial(field_of_view, radius=24)),
    Work("Field of view, unlimited", "tcod", 1.5, partial(field_of_view, radius=None)),
    Work(f"Sight among {FIGURES} figures", "tcod", 4, sight),
    Work(f"Lit sight, {PARTY} figures and {LIGHTS} lights", "tcod", 2, lit_sight),
    Work("Cells within 30 ft", "scipy", 7, partial(distances, limit=30)),
    Work("Distances over the map", "scipy", 3, partial(distances, limit=None)),
)


def _rows(words: str) -> Iterator[list[str]]:
    chosen = (work for work in WORKS if words.lower() in work.title.lower())
    for work, kind, size in product(chosen, KINDS, SIZES):
        square, hexes = (work.race(_scene(kind, each, size)) for each in ("square", "pointy-odd"))
        # tcod knows no hexes, so there our hexes race its squares.
        works = (
            square.ours,
            square.theirs,
            hexes.ours,
            (square if work.peer == "tcod" else hexes).theirs,
        )
        ours, theirs, on_hexes, theirs_on_hexes = (s / square.times for s in in_turn(*works))
        yield [
            work.title,
            f"{kind} {size[0]}×{size[1]}",
            duration(ours),
            f"{work.peer} {duration(theirs)}",
            f"{theirs / ours:.1f}×",
            f"{work.target}×",
            verdict(theirs >= work.target * ours),
            f"{duration(on_hexes)}, {theirs_on_hexes / on_hexes:.1f}×",
        ]


if __name__ == "__main__":
    headings = "Work", "Map", "Ours", "Peer", "Speed", "Target", "Met", "On hexes"
    print_table(headings, _rows(" ".join(sys.argv[1:])))
