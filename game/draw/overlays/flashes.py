"""A power's area in the moment after it strikes: fire, frost, lightning and the like."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
import pygame

from game.battle.model.powers import Kind
from game.draw.map import coverings
from game.draw.map.coverings import Segment, dice_for, draw_segments, towards
from game.draw.overlays.previews import Previews
from game.draw.primitives import clouds, theme
from game.draw.primitives.clouds import Ramp
from game.draw.primitives.theme import Colour, faded
from game.grid.cells import Cell, Point, between
from game.rules.players.view import PlayersView

_SAMPLES = 30_000
"""About the most places at which one picture is worked out, whatever its size."""
_SPREADS_FOR = 0.25
_OPACITY = 0.85
"""So that those who are caught still show."""
_MOST_DETAILS = 80
_FROST: Ramp = (
    (0, (120, 190, 240, 0)), (0.35, (124, 196, 244, 130)), (0.7, (190, 232, 255, 195)),
    (1, (255, 255, 255, 230)),
)  # fmt: skip
_RAMPS: dict[Kind | None, Ramp] = {
    "fire": coverings.FIRE, "cold": _FROST, "lightning": _FROST,
    "acid": coverings.FUMES, "poison": coverings.FUMES,
}  # fmt: skip


@dataclass(frozen=True)
class Flash:
    cells: frozenset[Cell]
    origin: Point
    """Where it spreads from."""
    kind: Kind | None
    colour: Colour
    age: float = 0
    """0 to 1."""

    def for_players(self, view: PlayersView) -> "Flash | None":
        cells = frozenset(cell for cell in self.cells if view.seen[cell.y, cell.x])
        if not cells:
            return None
        origin = (
            self.origin if view.sees(self.origin) else view.state.terrain.grid.centre(min(cells))
        )
        return replace(self, cells=cells, origin=origin)

    def draw(self, previews: Previews) -> None:
        grid = previews.grid
        far = {cell: math.dist(grid.centre(cell), self.origin) for cell in self.cells}
        front = (max(far.values()) + 1.5) * min(1, (self.age + 0.03) / _SPREADS_FOR)
        strength = min(1, 2 * (1 - self.age))
        self._draw_cloud(previews, front, strength)
        reached = sorted((cell for cell in far if far[cell] <= front), key=lambda c: (far[c], c))
        if self.kind == "lightning":
            self._draw_bolts(previews, reached, strength)
        elif self.kind == "cold":
            self._draw_crystals(previews, reached, strength)
        elif self.kind == "web":
            camera = previews.camera
            coverings.draw_web(previews.surface, camera, grid, self.cells, _some(reached), strength)

    def _draw_cloud(self, previews: Previews, front: float, strength: float) -> None:
        surface, camera, grid = previews.surface, previews.camera, previews.grid
        area = coverings.extent(camera, grid, self.cells).clip(surface.get_clip())
        if not area:
            return
        step = math.ceil(math.sqrt(area.width * area.height / _SAMPLES))
        x, y = clouds.points_under(camera, area, step)
        behind = front - np.hypot(x - self.origin[0], y - self.origin[1])
        within = clouds.inside(grid, self.cells, x, y) * behind.clip(0, 1)
        if self.kind == "fire":
            values = coverings.flames(within, x, y, self.age / 4) * (1.25 - self.age)
        else:
            values = coverings.billows(within, x, y, self.age / 8)
        red, green, blue = self.colour[:3]
        glow = (
            (0, (red, green, blue, 0)),
            (0.7, (red, green, blue, 120)),
            (1, (255, 255, 255, 170)),
        )
        picture = clouds.coloured(values, _RAMPS.get(self.kind, glow), strength * _OPACITY)
        surface.blit(pygame.transform.smoothscale_by(picture, step), area)

    def _draw_bolts(self, previews: Previews, reached: list[Cell], strength: float) -> None:
        """Each cell is joined to the nearest that was struck before it, afresh as it flickers."""
        struck, bolts, flicker = [self.origin], list[Segment](), int(self.age * 12)
        for cell in _some(reached):
            dice = dice_for(cell, flicker)
            end = towards(previews.grid.centre(cell), dice.uniform(0, math.tau), 0.22)
            start = min(struck, key=lambda at: math.dist(at, end))
            kinks = [
                towards(between(start, end, part / 3), dice.uniform(0, math.tau), 0.14)
                for part in (1, 2)
            ]
            fork = towards(kinks[0], dice.uniform(0, math.tau), 0.25)
            twig = kinks[0], fork, towards(fork, dice.uniform(0, math.tau), 0.16)
            bolts += [*pairwise((start, *kinks, end)), *pairwise(twig)]
            struck.append(end)
        for colour, opacity, width in (((110, 150, 255), 0.5, 0.13), (theme.WHITE, 1, 0.035)):
            ink = faded(colour, opacity * strength)
            draw_segments(previews.surface, previews.camera, bolts, ink, width)

    def _draw_crystals(self, previews: Previews, reached: list[Cell], strength: float) -> None:
        arms: list[Segment] = []
        for cell in _some(reached):
            dice = dice_for(cell)
            hub = towards(previews.grid.centre(cell), dice.uniform(0, math.tau), 0.22)
            size, turn = dice.uniform(0.14, 0.32), dice.uniform(0, math.tau) + self.age
            for angle in (turn + arm * math.tau / 6 for arm in range(6)):
                joint = towards(hub, angle, size * 0.55)
                arms.append((hub, towards(hub, angle, size)))
                arms += [(joint, towards(joint, angle + way, size * 0.35)) for way in (-0.9, 0.9)]
        draw_segments(previews.surface, previews.camera, arms, faded(theme.WHITE, strength), 0.028)


def _some(cells: list[Cell]) -> list[Cell]:
    return cells[:: 1 + len(cells) // _MOST_DETAILS]
