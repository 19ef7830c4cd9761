"""Where each real miniature stands on the glass, where it ought to, and the arrows between."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import pygame
from pygame import Rect

from game.battle.model.figure import Figure, FigureId
from game.battle.model.state import State
from game.draw.figures.tokens import base_width, centre_of
from game.draw.overlays.previews import Previews
from game.draw.primitives import shapes, theme
from game.draw.primitives.camera import Camera, Pixel
from game.grid.cells import Point

COLOUR = theme.GOOD
_NEAR_ENOUGH = 0.15
"""In cells."""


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

    def draw(self, previews: Previews) -> list[Rect]:
        """Returns where it drew."""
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
        taken = [Rect(0, 0, 1.4 * r, 1.4 * r).move_to(center=at) for at, r in bases]
        size = previews.text_size
        for words, at, radius in labels:
            taken.append(shapes.pill_beside(at, radius, words, size, taken))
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


class Stand(NamedTuple):
    name: str
    place: str
    pixel: Pixel
    radius: float


Stands = dict[FigureId, Stand]


def stand_of(state: State, figure: Figure, camera: Camera) -> Stand:
    radius = base_width(state.terrain.grid, figure.stats.size) / 2
    return Stand(figure.name, str(figure.at), camera.to_screen(centre_of(state, figure)), radius)


def stands_for(state: State, camera: Camera, area: Rect) -> Stands:
    """The miniatures that belong on the table."""
    figures = (f for f in state.figures.values() if f.miniature and f.is_on_mat)
    stands = {figure.id: stand_of(state, figure, camera) for figure in figures}
    return {key: stand for key, stand in stands.items() if area.collidepoint(stand.pixel)}


def moves_between(standing: Stands, wanted: Stands, camera: Camera) -> tuple[MiniatureMove, ...]:
    moves = [
        MiniatureMove(old.name, f"Take off {old.name}", camera.to_mat(old.pixel), None, old.radius)
        for key, old in standing.items()
        if key not in wanted
    ]
    for key, new in wanted.items():
        old, end = standing.get(key), camera.to_mat(new.pixel)
        if old is None:
            moves.append(
                MiniatureMove(new.name, f"Put {new.name} on {new.place}", None, end, new.radius)
            )
        elif math.dist(old.pixel, new.pixel) > _NEAR_ENOUGH * camera.scale:
            start = camera.to_mat(old.pixel)
            moves.append(
                MiniatureMove(new.name, f"{new.name} to {new.place}", start, end, new.radius)
            )
    return tuple(moves)
