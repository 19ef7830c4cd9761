"""Covers a secret door in the map's art with a piece of plain wall from the same art."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from game.board.secret_doors import DoorPatch
from game.draw import shapes
from game.draw.camera import Camera
from game.draw.chores import Work
from game.draw.map_art import MapPainter
from game.draw.nearby import Bounds
from game.draw.theme import Colour
from game.files.maps.game_map import MapArt
from game.grid.cells import Point
from game.grid.lines import distance_to_line, is_inside

_FEATHER = 0.14
_SEAM = 0.08
_RING = 0.35
"""How much of the art round a patch is compared with that round a source, in cells."""
_SAMPLES = 16
_FINALISTS = 5
_LARGEST_TILE = 4


def is_picture(art: MapArt) -> bool:
    """Whether the map is one picture, whose doors are painted on, and not made of tiles."""
    stamps = (stamp for layer in art.layers for stamp in layer.stamps)
    widths = (art.sprites[s.sprite].size[0] * math.hypot(*s.matrix[:2]) for s in stamps)
    return max(widths, default=0) > _LARGEST_TILE * art.scale[0]


def bounds_of(patch: DoorPatch, more: float = _FEATHER) -> Bounds:
    (xs, ys), reach = zip(*patch.outline, strict=True), patch.margin + more
    return (min(xs) - reach, min(ys) - reach), (max(xs) + reach, max(ys) + reach)


def drawing_patch(
    surface: pygame.Surface, camera: Camera, art: MapPainter, patch: DoorPatch
) -> Work[None]:
    area = shapes.bounds([*map(camera.to_screen, bounds_of(patch))], 1).clip(surface.get_clip())
    if not area:
        return
    columns, rows = np.ogrid[area.left : area.right, area.top : area.bottom]
    points = camera.to_mat((columns + 0.5, rows + 0.5))  # type: ignore[arg-type]
    alpha = 255 * (1 - _away(patch, *points) / _FEATHER).clip(0, 1)
    for source in dict.fromkeys((yield from sources_of(art, patch))):
        (x, y), (from_x, from_y) = camera.origin, camera.to_screen(source)
        copy = pygame.Surface(area.size, 0, surface)
        copy.blit(surface, (0, 0), area)
        yield from art.painting(copy, camera.panned(x - from_x - area.x, y - from_y - area.y))
        faded = pygame.Surface(area.size, pygame.SRCALPHA)
        faded.blit(copy)
        pygame.surfarray.pixels_alpha(faded)[:] = alpha.round()
        surface.blit(faded, area)
        alpha = alpha * (0.5 + _aside(patch, *points) / _SEAM).clip(0, 1)


def draw_patch_outline(
    surface: pygame.Surface, camera: Camera, patch: DoorPatch, colour: Colour, at: Point = (0, 0)
) -> None:
    """Round the patch or round the art at this offset from it."""
    middle = pygame.Vector2(np.mean(bounds_of(patch), axis=0).tolist())
    ways = [pygame.Vector2(1, 0).rotate(angle) for angle in range(0, 360, 10)]
    rim = [
        max(map(pygame.Vector2, patch.outline), key=lambda p: round(way.dot(p - middle), 3))
        + way * (patch.margin + _FEATHER / 2)
        + at
        for way in ways
    ]
    pixels = [camera.to_screen((x, y)) for x, y in (*rim, rim[0])]
    shapes.polyline(surface, pixels, colour, max(1.2, camera.scale / 40))


def _away(patch: DoorPatch, x: Any, y: Any) -> NDArray[np.float64]:
    """How far each point is from where the patch is opaque."""
    x, y = np.broadcast_arrays(x, y)
    away = np.min([distance_to_line((x, y), a, b) for a, b in pairwise(patch.outline)], axis=0)
    inside = patch.solid and is_inside((x, y), patch.outline)
    return np.where(inside, 0, away - patch.margin)


def _aside(patch: DoorPatch, x: Any, y: Any) -> Any:
    """How far each point is to the right of a thin door's line."""
    (ax, ay), (bx, by) = patch.outline[0], patch.outline[-1]
    return ((bx - ax) * (y - ay) - (by - ay) * (x - ax)) / (math.hypot(bx - ax, by - ay) or 1)


@lru_cache(64)
def _chosen(art: MapPainter, patch: DoorPatch) -> list[Point]:
    return list(patch.sources) if len(patch.sources) == 1 else []


def sources_of(art: MapPainter, patch: DoorPatch) -> Work[list[Point]]:
    """One for a solid door. A thin one has one for each side, since the two floors may differ."""
    if not (chosen := _chosen(art, patch)):
        (left, top), (right, bottom) = bounds_of(patch, _RING)
        size = math.ceil((right - left) * _SAMPLES), math.ceil((bottom - top) * _SAMPLES)
        pictures = []
        for x, y in ((0, 0), *patch.sources):
            picture = pygame.Surface(size, 0, 32)
            corner = -(left + x) * _SAMPLES, -(top + y) * _SAMPLES
            yield from art.painting(picture, Camera(_SAMPLES, _SAMPLES, corner))
            pictures.append(pygame.surfarray.array3d(picture).astype(np.float32))
        columns, rows = np.ogrid[: size[0], : size[1]]
        points = left + (columns + 0.5) / _SAMPLES, top + (rows + 0.5) / _SAMPLES
        away, aside = _away(patch, *points), _aside(patch, *points)
        sides = [aside <= 0, aside > 0] if aside.any() else [aside == 0]
        stack = np.array(pictures)
        chosen[:] = [patch.sources[_best(stack[:, side], away[side])] for side in sides]
    return chosen


def _best(pictures: NDArray[np.float32], away: NDArray[np.float64]) -> int:
    """Of the sources whose surroundings match best, the most ordinary, so no torch is copied.

    The first picture is the door's, and each is a row of pixels.
    """
    door, sources, ring = pictures[0], pictures[1:], (away > 0) & (away < _RING)
    errors = ((sources - door)[:, ring] ** 2).mean(axis=(1, 2))
    finalists = errors.argsort(kind="stable")[:_FINALISTS]
    inner = sources[finalists][:, away <= 0]
    oddness = ((inner - np.median(inner, axis=0)) ** 2).sum(axis=(1, 2)) / max(1, inner[0].size)
    return int(finalists[(errors[finalists] + oddness).argmin()])
