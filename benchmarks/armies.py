"""Two identical bands on a generated map."""

import random
from collections.abc import Sequence
from itertools import cycle

from msgspec.structs import replace

from game.battle.model.figure import Figure
from game.battle.model.house_rules import HouseRules
from game.battle.model.numbering import numbered
from game.battle.model.scenario import Scenario
from game.battle.model.state import Side, State
from game.battle.model.stats import StatBlock
from game.board.board import board_for
from game.board.terrain import Terrain
from game.files.units.armoury import bundled_armoury
from game.grid.cells import Cell

SIDES = ("west", "east")
FIGHTERS_AND_ARCHERS = ("fighter", "fighter", "ranger")


def face_off(
    terrain: Terrain,
    each: int = 6,
    rules: str = "siege",
    seed: int = 0,
    units: Sequence[str] = FIGHTERS_AND_ARCHERS,
    powers: bool = False,
) -> Scenario:
    """So many a side, drawn from `units` in turn and set out at opposite ends."""
    rng, catalogue = random.Random(f"armies {seed}"), bundled_armoury().catalogues[rules]
    band: list[StatBlock] = [catalogue.units[unit] for unit in units]
    band = band if powers else [replace(stats, powers=()) for stats in band]
    figures: list[Figure] = []
    for side, end in zip(SIDES, (0, terrain.grid.width - 1), strict=True):
        places = rng.sample(
            _floor_near(terrain, Cell(end, terrain.grid.height // 2), 3 * each), each
        )
        for at, stats in zip(places, cycle(band)):
            figures.append(Figure(len(figures), stats, side, at, stats.hp))
    sides = tuple(map(Side, SIDES))
    empty = State(rules, HouseRules(), terrain, sides, {}, terrain.doors_open_at_start())
    return Scenario(f"{each} against {each}", empty.with_figures(numbered(figures)))


def _floor_near(terrain: Terrain, spot: Cell, count: int) -> list[Cell]:
    board = board_for(terrain)
    floor = filter(board.can_stand, terrain.grid.cells())
    return sorted(floor, key=lambda cell: terrain.grid.feet_between(cell, spot))[:count]
