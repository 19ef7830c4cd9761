"""The strokes of the GM's pen."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from game.battle.model.sketch import MOST_STROKES, Ink, Stroke, curve_of
from game.draw.map.doors import SECRET
from game.draw.primitives import shapes, theme
from game.draw.primitives.camera import Camera
from game.draw.primitives.nearby import Boxes
from game.draw.primitives.paint_queue import PaintJob
from game.draw.primitives.sprites import from_svg, svg_colour
from game.draw.primitives.theme import Colour
from game.util.caching import remembers_last

INKS: dict[Ink, Colour] = {
    "white": (250, 248, 240),
    "yellow": (255, 214, 64),
    "red": (238, 62, 52),
    "blue": (72, 164, 255),
    "black": (18, 16, 14),
}
WIDTH = 0.09
"""In cells: a wet-erase marker's, at true scale."""
_THINNEST = 2
"""In pixels."""
_EDGE, _SECRET_EDGE = 1.5, 3.2
"""In widths."""


def spill(camera: Camera) -> float:
    """How many cells from its line a stroke may show."""
    return (_SECRET_EDGE * _width(camera) / 2 + 2) / min(camera.scale_x, camera.scale_y)


def _width(camera: Camera) -> float:
    return max(_THINNEST, WIDTH * camera.scale)


@lru_cache(2 * MOST_STROKES)
def line_of(stroke: Stroke) -> NDArray[np.float64]:
    """Its x and its y at each point."""
    return np.array(curve_of(stroke)).T


@lru_cache(4)
def stroke_boxes(strokes: tuple[Stroke, ...]) -> Boxes:
    return Boxes(map(_corners, strokes))


@lru_cache(2 * MOST_STROKES)
def _corners(stroke: Stroke) -> list[tuple[float, float]]:
    return [line_of(stroke).min(axis=1).tolist(), line_of(stroke).max(axis=1).tolist()]


@remembers_last
def changed_boxes(now: tuple[Stroke, ...], then: tuple[Stroke, ...], /) -> Boxes:
    """Where two sketches look different, which a stroke drawn twice does too."""
    same = 0
    while now[same : same + 1] == then[same : same + 1] != ():
        same += 1
    changed = {*now[same:]} ^ {*then[same:]}
    kept = ([each for each in sketch[same:] if each not in changed] for sketch in (now, then))
    return stroke_boxes(tuple(changed) if next(kept) == next(kept) else now[same:] + then[same:])


def drawing_sketch(
    surface: pygame.Surface, camera: Camera, strokes: tuple[Stroke, ...]
) -> PaintJob[None]:
    """Every edge goes under every line, so that strokes which cross run together."""
    near = stroke_boxes(strokes).near(camera.bounds(surface.get_clip()), spill(camera))
    for place in near:
        stroke = strokes[place]
        edge = theme.faded(theme.WHITE if stroke.ink == "black" else theme.INK, 0.55)
        if stroke.secret:
            trace(surface, camera, line_of(stroke), theme.faded(SECRET, 0.6), _SECRET_EDGE)
        trace(surface, camera, line_of(stroke), edge, _EDGE)
        yield
    for place in near:
        trace(surface, camera, line_of(strokes[place]), INKS[strokes[place].ink])
        yield


def trace(
    surface: pygame.Surface,
    camera: Camera,
    line: NDArray[np.float64],
    colour: Colour,
    widths: float = 1,
) -> None:
    """A line of the pen. SVG keeps it between pixels, where `shapes` would make it wobble."""
    width, clip = widths * _width(camera), surface.get_clip()
    runs = [
        *_runs(np.array(camera.to_screen((line[0], line[1]))), clip.inflate(2 * width, 2 * width))
    ]
    if not runs:
        return
    points = np.hstack(runs)
    box = shapes.bounds([points.min(axis=1), points.max(axis=1)], width / 2).clip(clip)
    # The last hair's breadth gives a dot some length.
    path = "".join(f"M{' '.join(map(str, run.T.round(2).ravel().tolist()))}h.02" for run in runs)
    body = (
        f'<path d="{path}" fill="none" stroke="{svg_colour(colour)}" stroke-width="{width}"'
        f' opacity="{theme.opacity(colour) / 255}" stroke-linecap="round" stroke-linejoin="round"/>'
    )
    if box:
        surface.blit(from_svg(body, (box.x, box.y, box.w, box.h), box.w), box)


def _runs(pixels: NDArray[np.float64], area: pygame.Rect) -> Iterator[NDArray[np.float64]]:
    """The stretches of a line that may cross an area."""
    low, high = np.minimum(pixels[:, :-1], pixels[:, 1:]), np.maximum(pixels[:, :-1], pixels[:, 1:])
    near = ((area.topleft <= high.T) & (area.bottomright >= low.T)).all(axis=1)
    ends = np.flatnonzero(np.diff(near, prepend=False, append=False))
    return (pixels[:, start : end + 1] for start, end in ends.reshape(-1, 2))
