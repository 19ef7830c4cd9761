"""Where labels and pins go, so that they cover no token, height tag, stairs or other label."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from pygame import Rect, Vector2

from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.board.board import board_for
from game.board.markers import Note
from game.board.terrain import Cover
from game.draw.figures.airborne import airborne_of, tag_for, wing_span
from game.draw.figures.key_marks import exit_radius, pin_height, pin_picture
from game.draw.figures.tokens import base_width, centre_of
from game.draw.primitives.camera import Camera, Pixel
from game.draw.primitives.nearby import Boxes
from game.grid.cells import Cell, Point
from game.grid.grid import Grid
from game.util.caching import remembers_equal, remembers_last

BELOW, ABOVE = 90, 270
"""Bearings, in degrees clockwise from the right."""
_STEPS = 6
"""How far it may stand off, in halves of its own height."""


class Label(NamedTuple):
    """A box that is wanted beside a point."""

    at: Pixel
    clearance: float
    size: tuple[int, int]
    bearing: float = BELOW
    room: Cell | None = None
    """It keeps if it can to the room that this cell is in."""


def label_place(
    state: State, camera: Camera, unit: float, label: Label, within: Rect, avoid: Sequence[Rect]
) -> Rect | None:
    """On its bearing, or else as near it as covers nothing. None if it is out of sight."""
    area = _reach_of(label)
    if not area.colliderect(within):
        return None
    # It is worked out from the mat's corner, so that a pan finds it remembered.
    corner = Vector2(camera.origin)
    x, y = round(label.at - corner)
    slides = within.collidepoint(label.at) and not within.contains(area)
    near = (tuple(each.move(-round(corner))) for each in avoid if each.colliderect(area))
    place = _placer(state, replace(camera, origin=(0, 0)), unit)(
        label._replace(at=(x, y)), tuple(within.move(-round(corner))) if slides else (), *near
    )
    return place.move(round(corner))


@remembers_equal
def _placer(state: State, camera: Camera, unit: float) -> Callable[..., Rect]:
    @lru_cache(256)
    def place(label: Label, within: tuple[int, ...], *avoid: tuple[int, ...]) -> Rect:
        places, notes = _places_round(label), state.terrain.markers.notes
        if label.room:
            places = _same_room_first(state, camera, label.room, places)
        if within:
            places = (each.clamp(within) for each in places)
        pins = _pin_places(state, notes, camera, unit) if notes else []
        taken = _taken_near(state, camera, unit, _reach_of(label))
        return _clearest(places, [*taken, *pins, *map(Rect, avoid)])

    return place


def _clearest(places: Iterable[Rect], taken: Sequence[Rect]) -> Rect:
    """The first that is free, or else the one that covers least."""
    tried = []
    for place in places:
        if not (met := place.collidelistall(taken)):
            return place
        tried.append((sum(math.prod(place.clip(taken[index]).size) for index in met), place))
    return min(tried, key=lambda each: each[0])[1]


def _places_round(label: Label) -> Iterator[Rect]:
    """The nearest, and the closest to the bearing, come first."""
    at, clearance, size, bearing, _ = label
    for (x, y), step in _ways(round(bearing / 45) % 8):
        gap = (clearance + step * size[1] / 2) / math.hypot(x, y) + 1
        centre = at[0] + x * (gap + size[0] / 2), at[1] + y * (gap + size[1] / 2)
        yield Rect((0, 0), size).move_to(center=centre)


@lru_cache(8)
def _ways(eighth: int) -> list[tuple[tuple[int, int], int]]:
    turns = ((turn, step) for turn in (0, 1, -1, 2, -2, 3, -3, 4) for step in range(_STEPS))
    in_order = sorted(turns, key=lambda each: each[1] + 0.7 * abs(each[0]) + each[0] % 2)
    ways = ((Vector2(1, 0).rotate(45 * (eighth + turn)), step) for turn, step in in_order)
    return [((round(way.x), round(way.y)), step) for way, step in ways]


def _same_room_first(
    state: State, camera: Camera, cell: Cell, places: Iterable[Rect]
) -> Iterator[Rect]:
    """Those with a wall between them and the cell come last, lest they seem to mean next door."""
    board, grid, beyond = board_for(state.terrain, state.open_doors), state.terrain.grid, []
    for place in places:
        there = grid.cell_at(camera.to_mat(place.center))
        if there == cell or (there in grid and board.cover(cell, there) < Cover.FULL):
            yield place
        else:
            beyond.append(place)
    yield from beyond


def _reach_of(label: Label) -> Rect:
    """All that `_places_round` may cover."""
    (width, height), gap = label.size, label.clearance + _STEPS * label.size[1] / 2
    return Rect(0, 0, 2 * (gap + width), 2 * (gap + height)).move_to(center=label.at)


def _taken_near(state: State, camera: Camera, unit: float, area: Rect) -> list[Rect]:
    """By tokens, their wings and heights, and stairs."""
    grid, (figures, boxes), taken = state.terrain.grid, _on_mat(state), []
    for index in boxes.near(camera.bounds(area), 1):
        figure = figures[index]
        at = camera.to_screen(centre_of(state, figure))
        across = round(base_width(grid, figure.stats.size) * camera.scale)
        taken.append(Rect(0, 0, across, across).move_to(center=at))
        if airborne := airborne_of(state, figure):
            taken += [wing_span(taken[-1])] * airborne.winged
            tags = tag_for(airborne, camera, at, across, figure.miniature)
            taken += [tag.get_bounding_rect().move(place.topleft) for tag, place in tags]
    stairs = Rect(0, 0, *[2 * exit_radius(camera, unit)] * 2)
    spots = (camera.to_screen(grid.centre(way.cell)) for way in state.terrain.markers.exits)
    return taken + [stairs.move_to(center=at) for at in spots]


@remembers_last
def _on_mat(state: State, /) -> tuple[list[Figure], Boxes]:
    def corners(figure: Figure) -> tuple[Pixel, Pixel]:
        (x, y), half = centre_of(state, figure), base_width(grid, figure.stats.size) / 2
        return (x - half, y - half), (x + half, y + half)

    grid, figures = state.terrain.grid, [f for f in state.figures.values() if f.is_on_mat]
    return figures, Boxes(map(corners, figures))


def pin_places(state: State, notes: tuple[Note, ...], camera: Camera, unit: float) -> list[Rect]:
    """One for each note: on its cell, or on the nearest corner that is clear."""
    places = _pin_places(state, notes, replace(camera, origin=(0, 0)), unit)
    return [place.move(camera.origin) for place in places]


@remembers_equal
def _pin_places(state: State, notes: tuple[Note, ...], camera: Camera, unit: float) -> list[Rect]:
    grid, places = state.terrain.grid, list[Rect]()
    for note in notes:
        pin = pin_picture(note.number, pin_height(camera, unit), False).get_rect()
        centre, *corners = (
            pin.move_to(center=camera.to_screen(at)) for at in _spots(grid, note.cell)
        )
        taken = _taken_near(state, camera, unit, centre.unionall(corners)) + places
        tries = _same_room_first(state, camera, note.cell, corners)
        # In a fight the middle of a cell is wanted for a move.
        places.append(_clearest(tries if state.turn else chain([centre], tries), taken))
    return places


@lru_cache(256)
def _spots(grid: Grid, cell: Cell) -> list[Point]:
    """The middle of a cell, and then the corners of the cells round it, the nearest first."""
    centre, cells = grid.centre(cell), (grid.moved(cell, step) for step in grid.steps)
    corners = {grid.to_point(at) for each in cells for at in grid.lattice_outline(each)}
    return [centre, *sorted(corners, key=lambda at: (round(math.dist(at, centre), 3), sum(at), at))]
