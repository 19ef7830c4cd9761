"""Where each real miniature stands on the glass, and where it ought to."""

import math
from typing import NamedTuple

from pygame import Rect

from game.battle.model.figure import Figure, FigureId
from game.battle.model.state import State
from game.draw.figures.bases import base_width, centre_of
from game.draw.primitives.camera import Camera, Pixel
from game.draw.table.miniature_moves import MiniatureMove

_NEAR_ENOUGH = 0.15
"""In cells."""


class Stand(NamedTuple):
    name: str
    place: str
    pixel: Pixel
    radius: float


Stands = dict[FigureId, Stand]


def stand_of(state: State, figure: Figure, camera: Camera) -> Stand:
    radius = base_width(state.terrain.grid, figure.stats.size) / 2
    return Stand(figure.name, str(figure.at), camera.to_screen(centre_of(state, figure)), radius)


def stands_for(state: State, camera: Camera, context: Rect) -> Stands:
    """The miniatures that belong on the table."""
    figures = (f for f in state.figures.values() if f.miniature and f.is_on_mat)
    stands = {figure.id: stand_of(state, figure, camera) for figure in figures}
    return {key: stand for key, stand in stands.items() if context.collidepoint(stand.pixel)}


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
