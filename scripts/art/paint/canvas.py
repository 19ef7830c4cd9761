"""A picture built up one part at a time, each lit, inked and shadowing what lies below."""

import math
from random import Random
from typing import Any

import numpy as np

from scripts.art.paint.noise import Field, noise_at, ramp
from scripts.art.paint.shapes import Shape, polar
from scripts.art.paint.surfaces import INK, SHADOW, Colour, Surface

_SUN = (-0.46, -0.56, 0.69)
_WARM_LIGHT_COOL_SHADE = np.array([1.08, 1.0, 0.86])


def lighting(height: Field) -> Field:
    """What to multiply colours by, for a height field lit from the top left. Level ground is 1."""
    down = (np.roll(height, -1, 0) - np.roll(height, 1, 0)) / 2
    across = (np.roll(height, -1, 1) - np.roll(height, 1, 1)) / 2
    facing = (_SUN[2] - across * _SUN[0] - down * _SUN[1]) / np.sqrt(1 + across**2 + down**2)
    shade = np.maximum(0.36 + 0.64 * facing / _SUN[2], 0.3)
    return np.asarray(shade[..., None] ** _WARM_LIGHT_COOL_SHADE)


class Canvas:
    """Coordinates are pixels from the centre. `turn` turns the shapes but not the light."""

    def __init__(self, width: int, height: int, seed: str, turn: float = 0) -> None:
        self.random = Random(seed)
        self.turn = turn
        self.wraps = False
        self.colour: Field = np.zeros((height, width, 3))
        """Multiplied by `alpha`."""
        self.alpha: Field = np.zeros((height, width))
        rows, columns = np.mgrid[:height, :width]
        self.x: Field = columns + 0.5 - width / 2
        self.y: Field = rows + 0.5 - height / 2

    def between(self, low: float, high: float) -> float:
        return self.random.uniform(low, high)

    def spot(self, radius: float) -> tuple[float, float]:
        """Somewhere within a circle round the centre."""
        return polar(radius * math.sqrt(self.random.random()), self.between(0, 360))

    def noise(self, feature: float) -> Field:
        shift = self.between(0, 64)
        return noise_at(self.x / feature + shift, self.y / feature + shift * 7)

    def wash(self, colour: Colour | Field, alpha: Field | float = 1.0) -> None:
        """Paints over the whole canvas."""
        self._over(np.s_[:, :], colour, np.broadcast_to(alpha, self.alpha.shape))

    def stain(self, colour: Colour, alpha: Field) -> None:
        """Tints what is solid already, and leaves shadows and empty space alone."""
        self.wash(colour, alpha * ramp(self.alpha, 0.9, 1))

    def keep(self, mask: Field) -> None:
        self.colour *= mask[..., None]
        self.alpha *= mask

    def flat(self, shape: Shape, colour: Colour, alpha: float = 1, soft: float = 0.8) -> None:
        where, u, v = self._window(shape, soft + 1)
        self._over(where, colour, ramp(shape.distance(u, v), soft, -soft) * alpha)

    def shadow(self, shape: Shape, lift: float, strength: float = 0.5) -> None:
        soft = 1.5 + lift * 0.6
        where, u, v = self._window(shape, soft + 2, lift * 0.55, lift * 0.7)
        self._over(where, SHADOW, ramp(shape.distance(u, v), soft + 1, -soft) * strength)

    def solid(
        self,
        shape: Shape,
        surface: Surface,
        lift: float = 2,
        bevel: float = 2.5,
        *,
        tone: float = 1,
        ink: float = 0.8,
        facets: float = 0,
    ) -> None:
        """A part standing `lift` above what is below it.

        Its edge is rounded over `bevel` pixels, or cut flat at the slope `facets`, which is
        negative for a hollow.
        """
        if lift:
            self.shadow(shape, lift)
        where, u, v = self._window(shape, 3)
        distance = shape.distance(u, v)
        inward = np.clip(-distance / bevel, 0, 1)
        height = bevel * (inward * facets if facets else 0.75 * (1 - (1 - inward) ** 2.4))
        along = u / surface.grain[0] + self.between(0, 64)
        across = v / surface.grain[1] + self.between(0, 64)
        blotch = noise_at(along, across) * 0.75 + noise_at(along * 3.1, across * 3.1) * 0.45
        light = lighting(height + blotch * surface.bump * 0.6)
        colour = light * np.array(surface.colour) * (tone + blotch * surface.mottle)[..., None]
        colour += ramp(light[..., 1:2], 1.17, 1.3) * surface.gloss * 130
        self._over(where, INK, ramp(distance, 2.0, 0.5) * ink)
        self._over(where, np.clip(colour, 0, 255), ramp(distance, 0.6, -0.8))

    def _window(
        self, shape: Shape, pad: float, dx: float = 0, dy: float = 0
    ) -> tuple[Any, Field, Field]:
        """The pixels round a shape, and their coordinates along and across it."""
        height, width = self.alpha.shape
        x, y = polar(shape.y, self.turn + 90, *polar(shape.x, self.turn))
        x, y = x + dx + width / 2 - 0.5, y + dy + height / 2 - 0.5
        cos, sin = polar(1, shape.angle + self.turn)
        wide = abs(cos) * shape.half_length + abs(sin) * shape.half_width + pad
        tall = abs(sin) * shape.half_length + abs(cos) * shape.half_width + pad
        columns, rows = self._span(x, wide, width), self._span(y, tall, height)
        across, down = (columns - x)[None, :], (rows - y)[:, None]
        where = rows[:, None] % height, columns[None, :] % width
        return where, across * cos + down * sin, down * cos - across * sin

    def _span(self, centre: float, reach: float, size: int) -> Any:
        first, last = math.floor(centre - reach), math.ceil(centre + reach) + 1
        return np.arange(first, last) if self.wraps else np.arange(max(first, 0), min(last, size))

    def _over(self, where: Any, colour: Colour | Field, alpha: Field) -> None:
        cover = alpha[..., None]
        self.colour[where] = self.colour[where] * (1 - cover) + np.asarray(colour) * cover
        self.alpha[where] = self.alpha[where] * (1 - alpha) + alpha

    def pixels(self) -> Field:
        """Red, green, blue and alpha from 0 to 255, not multiplied together."""
        colour = self.colour / np.maximum(self.alpha, 1e-6)[..., None]
        return np.dstack([colour, self.alpha * 255])
