"""Where figures fall, counted by cell or by zone."""

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import NamedTuple

from game.ai.trials.tally import Tally
from game.battle.model.figure import FigureId
from game.board.zones import zones_of
from game.grid.cells import Cell
from game.grid.footprints import footprint
from game.rules.spaces.words import by_zones


class Patch(NamedTuple):
    """A cell or a zone."""

    name: str
    cells: frozenset[Cell]
    middle: Cell


Heat = dict[Patch, Counter[str]]
"""The falls on each patch, by side."""


def heat_of(tally: Tally, figures: Collection[FigureId]) -> Heat:
    """On a grid, a big figure counts on every cell that it covers."""
    setup = tally.series.setup
    zones = zones_of(setup.terrain) if by_zones(setup) else None
    patches = {z.id: Patch(z.name, z.cells, zones.middle(z)) for z in zones.all} if zones else {}
    heat: Heat = defaultdict(Counter)
    for (key, at), count in tally.falls.items():
        if key not in figures or isinstance(at, str):
            continue
        figure = setup.figures[key]
        if zones:
            heat[patches[zones.nearest(at).id]][figure.side] += count
        else:
            for cell in footprint(setup.terrain.grid, at, figure.stats.size):
                heat[Patch(str(cell), frozenset([cell]), cell)][figure.side] += count
    return dict(heat)
