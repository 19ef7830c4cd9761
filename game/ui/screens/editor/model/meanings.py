"""Saying what a Tiled map's layers and tiles mean, under whatever was done by hand."""

import dataclasses
from typing import TypeVar

import numpy as np

from game.board.terrain import Terrain
from game.files.maps.game_map import MapArt, Sprite, Stamp, TileLayer
from game.files.maps.tiled.read import TiledMap
from game.files.maps.tiled.terrain import Meanings
from game.grid.cells import Point
from game.ui.screens.editor.model.draft import Draft, differing_cells

T = TypeVar("T")


def with_meanings(draft: Draft, tiled: TiledMap, meanings: Meanings) -> Draft:
    before, after = (tiled.game_map(each).terrain for each in (draft.meanings, meanings))
    now = draft.terrain
    by_hand = draft.by_hand.union(differing_cells(before, now))
    ground = after.with_ground({cell: now.ground_at(cell) for cell in by_hand}).ground
    barriers = _merged(before.barriers, after.barriers, now.barriers)
    areas = {(a.kind, a.name): a for a in _merged(before.areas, after.areas, now.areas)}
    terrain = Terrain(now.grid, ground, barriers, tuple(areas.values()), now.sketched)
    return dataclasses.replace(draft, meanings=meanings, by_hand=by_hand).with_terrain(terrain)


def _merged(before: tuple[T, ...], after: tuple[T, ...], now: tuple[T, ...]) -> tuple[T, ...]:
    """`now`, with what came between `before` and `after` and without what went."""
    went, known = set(before) - set(after), {*before, *now}
    return *(each for each in after if each not in known), *(e for e in now if e not in went)


def sprites_at(art: MapArt, centre: Point) -> list[Sprite]:
    """The tiles laid in the cell with this centre, and the objects over it, from the top down."""
    x, y = art.to_pixel(centre)
    found: list[Stamp] = []
    for layer in art.layers:
        if isinstance(layer, TileLayer):
            stamps, lefts, tops = layer.placed(layer.cell_array())
            across = (x - layer.origin[0] - lefts) / layer.pitch[0]
            down = (y - layer.origin[1] - tops) / layer.pitch[1]
            here = (across >= 0) & (across < 1) & (down >= 0) & (down < 1)
            found += [layer.stamps[index] for index in stamps[np.flatnonzero(here)]]
        else:
            found += [stamp for stamp in layer.stamps if _covers(art, stamp, x, y)]
    return [art.sprites[stamp.sprite] for stamp in reversed(found)]


def _covers(art: MapArt, stamp: Stamp, x: float, y: float) -> bool:
    (a, b, c, d, e, f), (width, height) = stamp.matrix, art.sprites[stamp.sprite].size
    if not (area := a * d - b * c):
        return False
    across, down = (d * (x - e) - c * (y - f)) / area, (a * (y - f) - b * (x - e)) / area
    return 0 <= across < width and 0 <= down < height
