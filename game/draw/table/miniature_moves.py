"""Which real miniature goes where, drawn on the mat."""

from collections.abc import Sequence
from typing import NamedTuple

import pygame

from game.draw.overlays.previews import Previews
from game.draw.primitives import shapes, theme
from game.grid.cells import Point

COLOUR = theme.GOOD


class MiniatureMove(NamedTuple):
    name: str
    words: str
    start: Point | None
    """What now lies under the miniature. None if it is not on the table."""
    end: Point | None
    """None if it is to be taken off."""
    radius: float
    """Of its base, in cells."""


class MiniatureMoves(NamedTuple):
    """A `Mark` for the GM's screen. The table draws its own."""

    moves: Sequence[MiniatureMove]

    def draw(self, previews: Previews) -> None:
        self.drawn(previews)

    def drawn(self, previews: Previews) -> list[pygame.Rect]:
        """Draws them, and returns where."""
        if not self.moves:
            return []
        surface, camera, line = previews.surface, previews.camera, previews.line
        labels, drawn = [], []
        for move in self.moves:
            radius = move.radius * camera.scale + line
            spots = [camera.to_screen(at) for at in (move.start, move.end) if at]
            if move.start:
                for dash in range(8):
                    shapes.arc(surface, spots[0], radius, COLOUR, line, dash / 8, dash / 8 + 0.06)
            if move.end:
                shapes.ring(surface, spots[-1], radius + line / 2, theme.INK, 2.2 * line)
                shapes.ring(surface, spots[-1], radius, COLOUR, 1.3 * line)
            if len(spots) == 2:
                _draw_arrow(surface, *map(pygame.Vector2, spots), radius=radius, line=line)
            drawn.append(shapes.bounds(spots, radius + 5 * line))
            labels.append((move.name if move.end else move.words, spots[-1], radius))
        bases = [(at, radius) for _, at, radius in labels]
        bases += [(previews.pixel(f), previews.radius(f)) for f in previews.state.standing()]
        taken = [pygame.Rect(0, 0, 1.4 * r, 1.4 * r).move_to(center=at) for at, r in bases]
        for words, (x, y), radius in labels:
            # The label is drawn aside first, to find a side of the base where it covers least.
            size = previews.text_size
            box = shapes.pill(pygame.Surface((1, 1)), words, (0, 0), size)
            sides = [
                box.move_to(midtop=(x, y + radius)),
                box.move_to(midbottom=(x, y - radius)),
                box.move_to(midleft=(x + radius, y)),
                box.move_to(midright=(x - radius, y)),
            ]
            taken.append(min(sides, key=lambda side: len(side.collidelistall(taken))))
            shapes.pill(surface, words, taken[-1].center, size, theme.INK, COLOUR)
            drawn.append(taken[-1].inflate(2 * size, 2 * size))
        return drawn


def _draw_arrow(surface: pygame.Surface, *ends: pygame.Vector2, radius: float, line: float) -> None:
    start, end = ends
    gap = min(radius, start.distance_to(end) / 4)
    tail, tip = start.move_towards(end, gap), end.move_towards(start, gap)
    neck = tip.move_towards(tail, 3 * line)
    for colour, width in ((theme.INK, 2.4 * line), (COLOUR, 1.3 * line)):
        shapes.polyline(surface, [(tail.x, tail.y), (neck.x, neck.y)], colour, width)
    shapes.arrow_head(surface, (tail.x, tail.y), (tip.x, tip.y), COLOUR, 5 * line)
