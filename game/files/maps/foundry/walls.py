"""A scene's walls, each as the barrier that stops most nearly the same things."""

from collections import Counter, defaultdict
from typing import NamedTuple

from msgspec.structs import replace

from game.board.terrain import Barrier, Cover
from game.files.maps.doors import single_doors
from game.files.maps.foundry.canvas import Canvas
from game.files.maps.foundry.scene import Wall
from game.files.maps.lines import Line, is_pillar, is_ring, joined, length_of, pieces_on
from game.grid.grid import Grid

_SECRET = 2
_OPEN, _LOCKED = 1, 2
_SIGHT = {0: "clear", 2: "limited", 10: "limited", 30: "near", 40: "near"}
"""Versions before 9 count from 0 to 2. Any other number stops sight."""
_WIDEST_OPENING = 3
"""Cells. What is longer is no window or curtain."""
_WIDEST_COLUMN = 1.5
_TOUCHING = 0.3


class _Stops(NamedTuple):
    movement: bool
    sight: str


def barriers_of(walls: list[Wall], canvas: Canvas, warnings: list[str]) -> list[Barrier]:
    grid, doors = canvas.grid, list[Barrier]()
    segments: dict[_Stops, list[Line]] = defaultdict(list)
    for wall in walls:
        stops = _Stops(bool(wall.move), _SIGHT.get(wall.sight, "stopped"))
        for ends in pieces_on([canvas.to_point(*wall.c[:2]), canvas.to_point(*wall.c[2:])], grid):
            # A window that can be opened is a door to Foundry.
            if not wall.door or (stops.sight == "near" and wall.door != _SECRET):
                segments[stops].append(ends)
            else:
                state = {"open": wall.ds == _OPEN, "locked": wall.ds == _LOCKED}
                doors.append(replace(Barrier("door", ends, secret=wall.door == _SECRET), **state))
    solid = [*segments[_Stops(True, "stopped")], *(door.points for door in doors)]
    jambs = {_spot(end, grid) for ends in solid for end in ends}
    barriers, ethereal = [], Counter[str]()
    for stops, loose in segments.items():
        for line in joined(loose):
            if barrier := _barrier(stops, line, grid, jambs):
                barriers.append(barrier)
                ethereal[barrier.kind] += not stops.movement and stops.sight == "stopped"
    for kind, played in (("door", "doors"), ("cover", "3/4 cover")):
        if count := ethereal[kind]:
            warnings.append(f"walls that stop only sight are played as {played}: it has {count}")
    return single_doors([*barriers, *doors], grid)


def _barrier(stops: _Stops, line: Line, grid: Grid, jambs: set[tuple[int, int]]) -> Barrier | None:
    is_opening = not is_ring(line) and length_of(line, grid) <= _WIDEST_OPENING + 0.1
    match stops:
        case (True, "stopped"):
            return Barrier("wall", line, solid=is_pillar(line, grid, _WIDEST_COLUMN))
        case (_, "near"):
            return Barrier("window", line)
        case (True, "clear"):
            is_framed = all(_is_by(jambs, line[end], grid) for end in (0, -1))
            return Barrier("window" if is_opening and is_framed else "impassable", line)
        # Sight passes one terrain wall and not two, so only an outline hides what is behind it.
        case (True, "limited") if is_ring(line):
            return Barrier("wall", line, solid=is_pillar(line, grid))
        case (True, "limited"):
            return Barrier("impassable", line)
        case (False, "limited"):
            return Barrier("cover", line)
        case (False, "stopped") if is_opening:
            return Barrier("door", line)
        case (False, "stopped"):
            return Barrier("cover", line, cover=Cover.THREE_QUARTERS)
    return None


def _spot(point: tuple[int, int], grid: Grid) -> tuple[int, int]:
    x, y = grid.to_point(point)
    return round(2 * x / _TOUCHING), round(2 * y / _TOUCHING)


def _is_by(spots: set[tuple[int, int]], point: tuple[int, int], grid: Grid) -> bool:
    x, y = _spot(point, grid)
    return any((x + dx, y + dy) in spots for dx in (-1, 0, 1) for dy in (-1, 0, 1))
