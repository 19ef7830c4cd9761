"""Covers a secret door in the map's art with a piece of plain wall from the same art."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from game.board.secret_doors import DoorPatch
from game.draw.map.map_art import MapPainter
from game.draw.primitives import shapes
from game.draw.primitives.camera import Camera
from game.draw.primitives.nearby import Bounds
from game.draw.primitives.paint_queue import PaintJob
from game.draw.primitives.theme import Colour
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
_FLOOR_SPREAD = 24
"""How far a colour may be from a floor's usual one, and still be wholly that floor."""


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
) -> PaintJob[None]:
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
        tones = yield from _tones(art, patch, source)
        _retone(copy, _parts(patch, source, *points), tones)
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


def sources_of(art: MapPainter, patch: DoorPatch) -> PaintJob[list[Point]]:
    """One for a solid door. A thin one has one for each side, since the two floors may differ."""
    if not (chosen := _chosen(art, patch)):
        stack, points = yield from _sampling(art, patch, patch.sources)
        away, aside = _away(patch, *points), _aside(patch, *points)
        sides = [aside <= 0, aside > 0] if aside.any() else [aside == 0]
        chosen[:] = [patch.sources[_best(stack[:, side], away[side])] for side in sides]
    return chosen


def _sampling(
    art: MapPainter, patch: DoorPatch, sources: tuple[Point, ...]
) -> PaintJob[tuple[NDArray[np.float32], tuple[Any, Any]]]:
    """Small pictures round the door and round each source, and where the door's pixels are."""
    (left, top), (right, bottom) = bounds_of(patch, _RING)
    size = math.ceil((right - left) * _SAMPLES), math.ceil((bottom - top) * _SAMPLES)
    pictures = []
    for x, y in ((0, 0), *sources):
        picture = pygame.Surface(size, 0, 32)
        corner = -(left + x) * _SAMPLES, -(top + y) * _SAMPLES
        yield from art.painting(picture, Camera(_SAMPLES, _SAMPLES, corner))
        pictures.append(pygame.surfarray.array3d(picture))
    columns, rows = np.ogrid[: size[0], : size[1]]
    points = left + (columns + 0.5) / _SAMPLES, top + (rows + 0.5) / _SAMPLES
    return np.array(pictures, np.float32), points


class _Tone(NamedTuple):
    part: int
    floor: NDArray[np.float32]
    """The floor's usual colour at the source."""
    shift: NDArray[np.float32]
    """How the floor by the door differs from that."""


def _parts(patch: DoorPatch, source: Point, x: Any, y: Any) -> NDArray[np.int64]:
    """Numbers the parts that each lie on one side of the door, in one square and one source's."""
    parts = (_aside(patch, x, y) > 0).astype(np.int64)
    for each in (x, y, x + source[0], y + source[1]):
        parts = parts * 64 + np.floor(each).astype(np.int64) % 64
    return np.asarray(parts)


@lru_cache(128)
def _measured(art: MapPainter, patch: DoorPatch, source: Point) -> list[_Tone]:
    return []


def _tones(art: MapPainter, patch: DoorPatch, source: Point) -> PaintJob[list[_Tone]]:
    """Measured outside the patch, so that nothing of the door shows through."""
    if not (tones := _measured(art, patch, source)):
        (door, copied), points = yield from _sampling(art, patch, (source,))
        parts = np.where(_away(patch, *points) > 0, _parts(patch, source, *points), -1)
        rings = {part: parts == part for part in np.unique(parts).tolist() if part >= 0}
        tones[:] = [
            _Tone(part, np.median(copied[ring], 0), np.median(door[ring] - copied[ring], 0))
            for part, ring in rings.items()
        ]
    return tones


def _retone(copy: pygame.Surface, parts: NDArray[np.int64], tones: list[_Tone]) -> None:
    """Gives the copied floor the tone of the floor that it lies on, and leaves the wall alone."""
    pixels = pygame.surfarray.pixels3d(copy)
    for part, floor, shift in tones:
        if shift.any() and (inside := parts == part).any():
            colours = pixels[inside]
            unlike = np.abs(colours - floor).max(axis=1, keepdims=True) / _FLOOR_SPREAD
            pixels[inside] = (colours + shift * (2 - unlike).clip(0, 1)).round().clip(0, 255)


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
