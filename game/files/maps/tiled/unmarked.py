"""Whether a map that marks no walls looks as if it has some, and in which layers."""

import numpy as np
from numpy.typing import NDArray

from game.board.terrain import Ground, Terrain
from game.files.maps.tiled.contents import Contents, Layer
from game.files.maps.tiled.conventions import words_of
from game.files.maps.tiled.tile_data import TILE_BITS
from game.files.maps.tiled.words import read_mark

_OPEN_GROUND = frozenset((
    "ground", "floor", "grass", "road", "path", "trail", "water", "river", "sand", "dirt", "rug",
    "carpet", "flower", "shadow", "light", "decal", "decor", "deco", "decoration", "detail", "roof",
    "above", "spawn", "trigger", "event", "zone", "region", "entitie", "item", "enemie", "npc",
))  # fmt: skip
_LEAST_INDOORS = 6
_LEAST_SHAPES = 4
_MOST_CELLS_TRIED = 8_000_000


def has_walls(terrain: Terrain) -> bool:
    return Ground.WALL in terrain.ground or any(each.kind == "wall" for each in terrain.barriers)


def likely_layers(contents: Contents) -> list[int]:
    """The keys of the unmarked layers that look like walls, the likeliest first."""
    scores, cells = {}, 0
    for key, layer in enumerate(contents.layers):
        is_open = not _OPEN_GROUND.isdisjoint(words_of(layer.name))
        if (
            is_open
            or read_mark(layer.tags, [])
            or (cells := cells + layer.gids.size) > _MOST_CELLS_TRIED
        ):
            continue
        scores[key] = _cells_indoors(layer.gids != 0) if layer.gids.size else _bare_shapes(layer)
    return sorted((key for key in scores if scores[key]), key=lambda key: -scores[key])


def has_walls_among_its_floor(contents: Contents) -> bool:
    """For a map in one layer, where the commonest tile is the floor or else the rock round it."""
    layers = [layer.gids & TILE_BITS for layer in contents.layers if layer.gids.size]
    if len(layers) != 1:
        return False
    gids, counts = np.unique(layers[0], return_counts=True)
    commonest = gids[np.argsort(-counts)[:3]]
    masks = [*(layers[0] == gid for gid in commonest), layers[0] != commonest[0]]
    # Less than this is as likely to be a pond or a paved yard.
    return any(_cells_indoors(mask) >= 0.15 * mask.size for mask in masks)


def _cells_indoors(is_filled: NDArray[np.bool_]) -> int:
    """The empty cells with a straight stretch of filled ones on all four sides, unless few.

    Scattered things have no such stretches, and a road or a river is on one side only.
    """
    indoors, is_mostly_rock = ~is_filled, is_filled.mean() > 0.5
    around = np.pad(is_filled, 1)
    # A lone pillar or chair does not hide the wall behind it.
    is_joined = around[2:, 1:-1] | around[:-2, 1:-1] | around[1:-1, 2:] | around[1:-1, :-2]
    is_filled = is_filled & is_joined
    for turns in range(4):
        filled = np.rot90(is_filled, turns)
        around = np.pad(filled, 1)
        in_a_row = _in_threes(filled)
        straight = _in_threes(filled & ~around[2:, 1:-1]) | (in_a_row & ~around[:-2, 1:-1])
        straight |= in_a_row & is_mostly_rock
        rows = np.arange(1, len(filled) + 1)[:, None]
        nearest, nearest_straight = (
            np.maximum.accumulate(rows * each, axis=0) for each in (filled, straight)
        )
        indoors &= np.rot90((nearest > 0) & (nearest == nearest_straight), -turns)
    count = int(indoors.sum())
    return count if count >= max(_LEAST_INDOORS, 0.02 * is_filled.size) else 0


def _in_threes(cells: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Those that are among three or more side by side."""
    around = np.pad(cells, ((0, 0), (2, 2)))
    middles = around[:, :-2] & around[:, 1:-1] & around[:, 2:]
    return middles[:, :-2] | middles[:, 1:-1] | middles[:, 2:]


def _bare_shapes(layer: Layer) -> int:
    """Shapes with no name and no class, which can be there only for their outlines."""
    count = sum(
        not (thing.tile or thing.name or thing.Class) and thing.Shape not in ("point", "text")
        for thing in layer.objects
    )
    return count if count >= max(_LEAST_SHAPES, len(layer.objects) / 2) else 0
