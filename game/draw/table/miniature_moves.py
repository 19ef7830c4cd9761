"""Where each real miniature stands on the glass, where it ought to, and the arrows between."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import pygame
from pygame import Rect, Vector2

from game.battle.model.figure import Figure, FigureId
from game.battle.model.state import State
from game.draw.figures.tokens import base_width, centre_of
from game.draw.overlays.previews import Previews
from game.draw.primitives import shapes, text, theme
from game.draw.primitives.camera import Camera, Pixel
from game.grid.cells import Point, between

COLOUR = theme.GOOD
_NEAR_ENOUGH = 0.15
"""In cells."""
_TOGETHER = 2.9
"""In cells: so near each other, before and after, two miniatures have one arrow."""
_DASHES = tuple((dash / 8, dash / 8 + 0.06) for dash in range(8))
_MOST_NAMED = 3
_SMALLEST_NAME = 0.62
"""Of the usual size, for a name within its ring."""


class MiniatureMove(NamedTuple):
    name: str
    words: str
    """With the name of its cell."""
    start: Point | None
    """What now lies under the miniature. None if it is not on the table."""
    end: Point | None
    """None if it is to be taken off."""
    radius: float
    """Of its base, in cells."""


def notices(moves: Sequence[MiniatureMove], cell_names: bool) -> tuple[str, ...]:
    """What to do, in terms of what the table shows."""
    if cell_names:
        return tuple(move.words for move in moves)
    off, on = [m for m in moves if not m.end], [m for m in moves if not m.start]
    parties = in_parties(moves)
    moved = [move for party in parties for move in party]
    lines = (
        off and f"Take off {_listed(off)}",
        moved and f"Move {_listed(moved)} along the arrow{'s' * (len(parties) > 1)}",
        on and f"Put {_listed(on)} on {'their rings' if len(on) > 1 else 'the ring'}",
    )
    return tuple(line for line in lines if isinstance(line, str))


def _listed(moves: Sequence[MiniatureMove]) -> str:
    if len(moves) > _MOST_NAMED:
        return f"{len(moves)} miniatures"
    *rest, last = (move.name for move in moves)
    return f"{', '.join(rest)} and {last}" if rest else last


def _ends(move: MiniatureMove) -> tuple[Vector2, Vector2]:
    assert move.start and move.end
    return Vector2(move.start), Vector2(move.end)


def in_parties(moves: Sequence[MiniatureMove]) -> list[list[MiniatureMove]]:
    """Those that go from one place to another, gathered as they go the same way side by side."""

    def go_together(one: MiniatureMove, other: MiniatureMove) -> bool:
        (a, b), (c, d) = _ends(one), _ends(other)
        is_near = max(a.distance_to(c), b.distance_to(d)) < _TOGETHER
        return is_near and (b - a).normalize().dot((d - c).normalize()) > 0.7

    parties: list[list[MiniatureMove]] = []
    for move in (each for each in moves if each.start and each.end):
        joined = [party for party in parties if any(go_together(move, each) for each in party)]
        parties = [party for party in parties if party not in joined]
        parties.append([*(each for party in joined for each in party), move])
    return parties


def arrow_of(party: Sequence[MiniatureMove]) -> tuple[Vector2, Vector2]:
    """From the front of where they stand to the back of where they go, in cells."""
    starts, ends = zip(*map(_ends, party), strict=True)
    start, end = (sum(each, Vector2()) / len(party) for each in (starts, ends))
    way, radius = (end - start or ends[0] - starts[0]).normalize(), max(m.radius for m in party)
    tail = start + way * (max(way.dot(each - start) for each in starts) + radius + 0.1)
    tip = end + way * (min(way.dot(each - end) for each in ends) - radius - 0.1)
    if way.dot(tip - tail) > 0.7:
        return tail, tip
    # Between the two it would be under the bases, so it runs alongside.
    aside = way.rotate(90)
    aside *= max(aside.dot(each - start) for each in (*starts, *ends)) + radius + 0.35
    return start + aside, end + aside


class MiniatureMoves(NamedTuple):
    """A `Mark` for the GM's screen. The table draws its own, which are `named`."""

    moves: Sequence[MiniatureMove]
    named: bool = False
    """On the table a ring has no token in it to say whose it is."""

    def draw(self, previews: Previews) -> list[Rect]:
        """Returns where it drew, but for the `labels`."""
        surface, camera, line = previews.surface, previews.camera, previews.line
        drawn = []
        for move in self.moves:
            radius = move.radius * camera.scale + line
            spots = [camera.to_screen(at) for at in (move.start, move.end) if at]
            if move.start:
                dashes = shapes.arcs(round(radius), COLOUR, round(line * 3) / 4, _DASHES)
                surface.blit(dashes, dashes.get_rect(center=spots[0]))
            if move.end:
                shapes.ring(surface, spots[-1], radius + line / 2, theme.INK, 2 * line)
                shapes.ring(surface, spots[-1], radius, COLOUR, 1.1 * line)
            drawn += [shapes.bounds([spot], radius + line) for spot in spots]
        for party in in_parties(self.moves):
            tail, tip = (camera.to_screen((at.x, at.y)) for at in arrow_of(party))
            drawn.append(_draw_arrow(surface, tail, tip, line * (1.5 if len(party) > 1 else 1)))
            if math.dist(tail, tip) < 3 * camera.scale:
                # A label would hide the whole of it.
                previews.labels.append(shapes.bounds([tail, tip], 3 * line))
        fitted = {move: _fitted(previews, move) for move in self.moves if self.named and move.end}
        size = min((size for size, lines in fitted.values() if lines), default=0)
        for move in self.moves:
            if move.end and move in fitted and (lines := fitted[move][1]):
                x, y = camera.to_screen(move.end)
                shapes.disc(surface, (x, y), move.radius * camera.scale + line / 4, theme.BACKDROP)
                for row, words in enumerate(lines):
                    at = x, y + (row - (len(lines) - 1) / 2) * 1.1 * size
                    text.draw(surface, words, at, size, COLOUR, bold=True, anchor="center")
            elif move.end and self.named:
                drawn += _draw_label(previews, move, move.end, move.name)
            elif move.start and not move.end:
                drawn += _draw_label(previews, move, move.start, move.words)
        return drawn


def _fitted(previews: Previews, move: MiniatureMove) -> tuple[int, list[str]]:
    """The size and the lines of its name within its ring. There are none if it is too long."""
    usual, across = previews.text_size, move.radius * previews.camera.scale
    for lines, room in (([move.name], 1.8 * across), (move.name.rsplit(" ", 1), 1.6 * across)):
        widest = max(1, *(text.width(each, usual, True) for each in lines))
        if (size := min(usual, int(usual * room / widest))) >= _SMALLEST_NAME * usual:
            return size, lines
    return 0, []


def _draw_label(previews: Previews, move: MiniatureMove, at: Point, words: str) -> list[Rect]:
    """With a line to its ring, since in a crowd it may lie nearer to another."""
    pixel, radius = previews.camera.to_screen(at), move.radius * previews.camera.scale
    if not (place := previews.caption(pixel, radius + previews.line, words, theme.INK, COLOUR)):
        return []
    end = Rect(pixel, (0, 0)).clamp(place.inflate(-place.height // 2, -2)).topleft
    start = between(pixel, end, min(1, radius / (math.dist(pixel, end) or 1)))
    shapes.polyline(previews.surface, [start, end], COLOUR, 0.7 * previews.line)
    return [shapes.bounds([start, end], previews.line)]


def _draw_arrow(surface: pygame.Surface, tail: Pixel, tip: Pixel, line: float) -> Rect:
    head, length = min(5 * line, 0.8 * math.dist(tail, tip)), math.dist(tail, tip) or 1
    neck, beyond = between(tip, tail, 0.7 * head / length), between(tip, tail, -line / length)
    shapes.polyline(surface, [tail, neck], theme.INK, 2.3 * line)
    shapes.arrow_head(surface, tail, beyond, theme.INK, head + 1.7 * line)
    shapes.polyline(surface, [tail, neck], COLOUR, 1.3 * line)
    shapes.arrow_head(surface, tail, tip, COLOUR, head)
    return shapes.bounds([tail, tip], 6 * line)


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
