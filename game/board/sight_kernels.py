"""The loops behind sight, cover and field of view.

Lattice points are whole numbers held in floats, so their cross products are exact. `lines[i]` is
(ax, ay, bx, by, owner), bucketed by `starts` as in `Segments`. `grades[owner]` is the cover that
an owner's lines give, 0 for those to ignore. `rows` is a `Rows` as a plain tuple.

A centre that lies on a wall counts as nudged off it: a hair along its row, and far less than a
hair down. A line from or to such a centre is moved likewise, and so has no choice of side.
`nudged[row, column]` marks those centres, and an extra last column marks the rows with any.

An index that is unsigned, or wrapped in `max(..., 0)`, is spared numba's test for a negative one.
"""

import math
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.board.jit import kernel
from game.board.nodes import Ints
from game.board.segments import WIDTH, Bools, Floats
from game.grid.cells import CELL_FEET
from game.grid.grid import HALF

Grades: TypeAlias = NDArray[np.uint8]
Shape: TypeAlias = tuple[int, int, int, int, int, int]

FULL = 4
TOUCHING = 1e-4
"""Smaller cross products are zero. It matters only for points that are off the lattice."""
ROUNDING = 1e-9
"""More than a slope loses across the map, and less than a shadow can miss a centre by."""
ENDLESS = 1e12
"""The slope of a ray along a row."""
_INTERVALS = 512
SHELTERS = 6.5
"""In cells from a target's centre: 30 ft from the edge of its space."""


@kernel
def _centre(rows: Shape, row: int, column: int) -> tuple[float, float]:
    _, _, top, pitch, stagger, even = rows
    return float(HALF + column * WIDTH + ((row + even) & 1) * stagger), float(top + row * pitch)


@kernel
def _nudge_is_left(dx: float, dy: float) -> bool:
    """Left, here and below, is the side on which cross products are positive."""
    return dy < 0 or (dy == 0 and dx > 0)


@kernel
def _bucket(x: float, columns: int) -> int:
    return max(min(int(x / WIDTH), columns), 0)


@kernel
def _trace(
    lines: Floats, starts: Ints, grades: Grades, rows: Shape,
    x: float, y: float, dx: float, dy: float, to_centre: bool, skip: float,
) -> tuple[int, int]:  # fmt: skip
    """The highest grade crossed a hair to the left of a line, and a hair to its right.

    The first `skip` of its length is ignored, and so is a wall under its end unless `to_centre`.
    """
    count, columns, top, pitch, _, _ = rows
    left = right = 0
    low, high = min(y, y + dy), max(y, y + dy)
    first = max(math.floor((low - top) / pitch) + 1, 0)
    last = min(max(math.ceil((high - top) / pitch), first), count)
    slope = dx / dy if dy != 0 else 0.0
    x1, level = x + slope * (max(low, top + (first - 1) * pitch) - y), dx if dy == 0 else 0.0
    band = first
    # A `break` or an early `return` would have numba count references to the arrays.
    while band <= last and min(left, right) < FULL:
        x0, x1 = x1, x + level + slope * (min(high, top + band * pitch) - y)
        begin = starts[band, _bucket(min(x0, x1) - 0.5, columns)]
        for i in range(begin, starts[band, _bucket(max(x0, x1) + 0.5, columns) + 1]):
            px, py, qx, qy = lines[i, 0] - x, lines[i, 1] - y, lines[i, 2] - x, lines[i, 3] - y
            p, q = dx * py - dy * px, dx * qy - dy * qx
            if min(p, q) > TOUCHING or max(p, q) < -TOUCHING:
                continue
            grade = int(grades[int(lines[i, 4])])
            a = px * qy - py * qx
            b = a + p - q
            if grade == 0 or abs(a) < skip * abs(p - q) - TOUCHING:
                continue
            if not to_centre and abs(b) <= TOUCHING:
                continue
            nudge = _nudge_is_left(qx - px, qy - py)
            if (a > 0 or (a == 0 and nudge)) == (b > 0 or (b == 0 and nudge)):
                continue
            if max(p, q) > TOUCHING:
                left = max(left, grade)
            if min(p, q) < -TOUCHING:
                right = max(right, grade)
        band += 1
    return left, right


@kernel
def _best(left: int, right: int, nudged: bool, dx: float, dy: float) -> int:
    if nudged:
        return left if _nudge_is_left(dx, dy) else right
    return min(left, right)


@kernel
def sees_point(
    lines: Floats, starts: Ints, walls: Grades, nudged: Bools, rows: Shape,
    row: int, column: int, to_x: float, to_y: float,
) -> bool:  # fmt: skip
    x, y = _centre(rows, row, column)
    left, right = _trace(lines, starts, walls, rows, x, y, to_x - x, to_y - y, False, 0.0)
    return _best(left, right, nudged[row, column], to_x - x, to_y - y) == 0


@kernel
def sees(
    lines: Floats, starts: Ints, walls: Grades, nudged: Bools, rows: Shape,
    row: int, column: int, to_row: int, to_column: int,
) -> bool:  # fmt: skip
    x, y = _centre(rows, row, column)
    to_x, to_y = _centre(rows, to_row, to_column)
    left, right = _trace(lines, starts, walls, rows, x, y, to_x - x, to_y - y, True, 0.0)
    moved = nudged[row, column] or nudged[to_row, to_column]
    return _best(left, right, moved, to_x - x, to_y - y) == 0


@kernel
def _probe_meets_rock(solid: Bools, rows: Shape, x: float, y: float, dx: float, dy: float) -> bool:
    """Whether one of a few points on a line is well inside a wall cell, which saves tracing it."""
    _, columns, top, pitch, stagger, even = rows
    met, rows_a_unit = False, 1 / pitch
    for share in (0.5, 0.23, 0.77, 0.37, 0.63):
        at_x, at_y = x + dx * share, y + dy * share - top
        row = int(at_y * rows_a_unit + 0.5)
        at_x -= ((row + even) & 1) * stagger
        column = min(int(at_x / WIDTH), columns - 1)
        aside = max(abs(at_x - HALF - column * WIDTH), abs(at_y - row * pitch))
        met |= solid[row, column] & (aside < HALF - 1)
    return met


@kernel
def sight_lines(
    lines: Floats, starts: Ints, walls: Grades, nudged: Bools, rows: Shape,
    solid: Bools, places: NDArray[np.int32], eyes: Ints, targets: Ints,
) -> Bools:  # fmt: skip
    """`sees` for each pair of nodes. `places[node]` is its row and column."""
    found = np.zeros(len(eyes), np.bool_)
    for i in range(len(eyes)):
        row, column = int(places[eyes[i], 0]), int(places[eyes[i], 1])
        to_row, to_column = int(places[targets[i], 0]), int(places[targets[i], 1])
        x, y = _centre(rows, row, column)
        to_x, to_y = _centre(rows, to_row, to_column)
        if eyes[i] == targets[i] or solid[row, column] or solid[to_row, to_column]:
            found[i] = eyes[i] == targets[i]
        elif not _probe_meets_rock(solid, rows, x, y, to_x - x, to_y - y):
            found[i] = sees(lines, starts, walls, nudged, rows, row, column, to_row, to_column)
    return found


@kernel
def _low_cells(
    ground: Grades, rows: Shape, row: int, column: int, to_row: int, to_column: int, skip: float
) -> tuple[int, int]:
    """The highest cell passed through on each side of a line, after the first `skip` of it.

    With no `skip`, it begins two steps out.
    """
    _, columns, _, pitch, stagger, _ = rows
    x, y = _centre(rows, row, column)
    to_x, to_y = _centre(rows, to_row, to_column)
    dx, dy = to_x - x, to_y - y
    weight = 3.0 if stagger else 1.0  # Undoes the stretch of the hex lattice.
    radius = HALF * max(abs(dx) + abs(dy), 2 * abs(dx) if stagger else 0.0)
    left = right = 0
    for line in range(min(row, to_row), max(row, to_row) + 1):
        x0, x1 = min(x, to_x), max(x, to_x)
        if dy != 0:
            middle = x + dx * (line - row) * pitch / dy
            x0, x1 = max(x0, middle - radius / abs(dy)), min(x1, middle + radius / abs(dy))
        for cell in range(_bucket(x0 - WIDTH, columns), _bucket(x1 + HALF, columns - 1) + 1):
            grade = int(ground[line, cell])
            if grade == 0:
                continue
            cx, cy = _centre(rows, line, cell)
            cx, cy = cx - x, cy - y
            if skip == 0 and weight * cx * cx + cy * cy < 2.5 * weight * WIDTH * WIDTH:
                continue
            along, whole = weight * cx * dx + cy * dy, weight * dx * dx + dy * dy
            if max(0.0, skip * whole - TOUCHING) < along <= whole:
                side = dx * cy - dy * cx
                if -radius < side <= radius:
                    left = max(left, grade)
                if -radius <= side < radius:
                    right = max(right, grade)
    return left, right


@kernel
def cover(
    lines: Floats, starts: Ints, walls: Grades, nudged: Bools, rows: Shape,
    fences: Grades, ground: Grades, near_target: bool,
    row: int, column: int, to_row: int, to_column: int, steps: int,
) -> int:  # fmt: skip
    """Cover in quarters between two different cells, `steps` apart."""
    x, y = _centre(rows, row, column)
    to_x, to_y = _centre(rows, to_row, to_column)
    dx, dy = to_x - x, to_y - y
    wall = _trace(lines, starts, walls, rows, x, y, dx, dy, True, 0.0)
    if wall[0] == FULL and wall[1] == FULL:
        return FULL
    skip = 0.0
    if near_target:
        diagonals = 0 if rows[4] else min(abs(to_row - row), abs(to_column - column))
        skip = max(0.5, 1 - SHELTERS / (steps + diagonals / 2))
    fence = _trace(lines, starts, fences, rows, x, y, dx, dy, True, skip if skip else 1.5 / steps)
    cell = _low_cells(ground, rows, row, column, to_row, to_column, skip)
    left, right = max(wall[0], fence[0], cell[0]), max(wall[1], fence[1], cell[1])
    low = _best(left, right, nudged[row, column] or nudged[to_row, to_column], dx, dy)
    if low == FULL:
        return FULL
    stretch = math.sqrt(3) if rows[4] else 1.0
    eighth = WIDTH / 8 / math.hypot(dx, dy / stretch)
    hidden = 0
    for eighths in (-3, -1, 1, 3):
        side_x, side_y = -dy / stretch * eighth * eighths, dx * stretch * eighth * eighths
        if not sees_point(
            lines, starts, walls, nudged, rows, row, column, to_x + side_x, to_y + side_y
        ):
            hidden += 1
    return max(low, min(hidden, 3))


@kernel
def covers(
    lines: Floats, starts: Ints, walls: Grades, nudged: Bools, rows: Shape,
    fences: Grades, ground: Grades, near_target: bool,
    places: NDArray[np.int32], attackers: Ints, targets: Ints, steps: Ints,
) -> Grades:  # fmt: skip
    """`cover` for each attacker's node and each target's."""
    found = np.zeros(steps.shape, np.uint8)
    for a in range(steps.shape[0]):
        row, column = int(places[attackers[a], 0]), int(places[attackers[a], 1])
        for t in range(steps.shape[1]):
            to_row, to_column = int(places[targets[t], 0]), int(places[targets[t], 1])
            if steps[a, t]:
                found[a, t] = cover(
                    lines, starts, walls, nudged, rows, fences, ground, near_target,
                    row, column, to_row, to_column, int(steps[a, t]),
                )  # fmt: skip
    return found


@kernel
def _shadow(
    px: float, py: float, qx: float, qy: float, depth: float, way: int
) -> tuple[float, float]:
    """The slopes hidden by the part of a segment that is between the origin's row and `depth`."""
    if py > qy:
        px, py, qx, qy = qx, qy, px, py
    turn = px * qy - py * qx
    if turn == 0 and px * qx + py * qy <= 0:  # Through the origin, which is nudged off it.
        if qy > 0:
            return -ENDLESS, qx / qy
        return -ENDLESS, ENDLESS if way < 0 and py == 0 and max(px, qx) > 0 else -ENDLESS
    if qy <= 0:
        return 0.0, 0.0
    near = px / py if py > 0 else math.copysign(ENDLESS, turn)
    far = qx / qy if qy <= depth else (turn + (qx - px) * depth) / ((qy - py) * depth)
    return min(near, far), max(near, far)


@kernel
def _darken(lit: Floats, first: int, count: int, low: float, high: float) -> int:
    """Take a shadow out of the sorted intervals `lit[first:count]`, and return the new count."""
    end = count
    while end > first and lit[end - 1, 0] >= high:
        end -= 1
    begin = end
    while begin > first and lit[begin - 1, 1] > low:
        begin -= 1
    change = 0
    if begin < end:
        before, after = lit[begin, 0], lit[end - 1, 1]
        change = int(before < low) + int(after > high) - (end - begin)
        for moved in range(count - end):
            i = count - 1 - moved if change > 0 else end + moved
            lit[i + change, 0], lit[i + change, 1] = lit[i, 0], lit[i, 1]
        if before < low:
            lit[begin, 1] = low
            begin += 1
        if after > high:
            lit[begin, 0], lit[begin, 1] = high, after
    # With one last use of `lit` on every path, numba counts no references to it.
    return min(count + change, len(lit))


@kernel
def _columns_lit(left: float, right: float, first_x: float, columns: int) -> tuple[int, int]:
    """The range of a row's cells with centres from `left` to `right`, both included."""
    begin = math.ceil((left - first_x - ROUNDING) / WIDTH)
    end = math.floor((right - first_x + ROUNDING) / WIDTH)
    return max(begin, 0), min(end + 1, columns)


@kernel
def _sweep_own_row(
    lines: Floats, starts: Ints, walls: Grades, nudged: Bools, rows: Shape,
    row: int, column: int, way: int, radius: int, seen: Bools,
) -> None:  # fmt: skip
    x, y = _centre(rows, row, column)
    left, right, dx = 0, 0, float(way * WIDTH)
    cell, last = column, min(max(column + way * radius, 0), rows[1] - 1)
    while (last - cell) * way > 0 and not (left and right):
        begin = starts[row + 1, _bucket(min(x, x + dx) - 0.5, rows[1])]
        if begin < starts[row + 1, _bucket(max(x, x + dx) + 0.5, rows[1]) + 1]:
            more = _trace(lines, starts, walls, rows, x, y, dx, 0.0, True, 0.0)
            left, right = max(left, more[0]), max(right, more[1])
        cell, x = cell + way, x + dx
        seen[row, cell] = _best(left, right, nudged[row, column] or nudged[row, cell], dx, 0.0) == 0


@kernel
def _sweep_rows(
    lines: Floats, starts: Ints, walls: Grades, nudged: Bools, rows: Shape,
    row: int, column: int, way: int, radius: int, seen: Bools, lit: Floats,
) -> bool:  # fmt: skip
    """The rows on one side. The halves of `lit` take turns to list the slopes that are lit.

    Gives up and returns False if they may be too short.
    """
    count, columns, _, pitch, stagger, _ = rows
    x, y = _centre(rows, row, column)
    room, is_nudged = len(lit) // 2, nudged[row, column]
    lit[0, 0], lit[0, 1], old, old_end = -ENDLESS, ENDLESS, 0, 1
    for out in range(1, min(radius, row if way < 0 else count - 1 - row) + 1):
        line, depth = max(row + way * out, 0), float(out * pitch)
        band, first_x = line + (way < 0), _centre(rows, line, 0)[0] - x
        reach = float(radius * WIDTH - out * stagger)
        leftmost, rightmost = max(-x, -reach - HALF), min(columns * WIDTH + HALF - x, reach + HALF)
        new = total = max(room * (out & 1), 0)
        for k in range(max(old, 0), old_end):
            total = max(total, 0)
            low, high, first = lit[k, 0], lit[k, 1], total
            left, right = low * depth, high * depth
            if left > rightmost or right < leftmost:
                continue  # It has run off the side, and will light nothing more.
            x0 = max(min(left, low * (depth - pitch)), -reach - stagger)
            x1 = min(max(right, high * (depth - pitch)), reach + stagger)
            begin = max(starts[band, _bucket(x + x0 - 0.5, columns)], 0)
            end = starts[band, _bucket(x + x1 + 0.5, columns) + 1]
            if total - new + max(end - begin, 0) >= room:
                return False
            lit[total, 0], lit[total, 1] = low, high
            total += 1
            for j in range(np.uint64(begin), np.uint64(end)):
                px, py = lines[j, 0] - x, lines[j, 1] - y
                qx, qy = lines[j, 2] - x, lines[j, 3] - y
                # The back of a wall cell hides nothing that its front does not.
                if px * qy > py * qx if lines[j, 4] < 0 else walls[int(lines[j, 4])] != 0:
                    start, stop = _shadow(px, py * way, qx, qy * way, depth, way)
                    if start < stop and start < high and stop > low:
                        total = _darken(lit, first, total, start, stop)
                        if total == first:
                            break
            for i in range(first, total):
                x0, x1 = max(lit[i, 0] * depth, -reach), min(lit[i, 1] * depth, reach)
                begin, end = _columns_lit(x0, x1, first_x, columns)
                for at in range(np.uint64(begin), np.uint64(max(end, 0))):
                    seen[line, at] = True
                if is_nudged and begin < end:  # Only one edge of a lit interval is then lit.
                    for cell in (begin, end - 1):
                        seen[line, cell] = sees(
                            lines, starts, walls, nudged, rows, row, column, line, cell
                        )
            if nudged[line, columns]:
                begin, end = _columns_lit(max(left, -reach), min(right, reach), first_x, columns)
                for cell in range(begin, end):
                    if nudged[line, cell]:
                        seen[line, cell] = sees(
                            lines, starts, walls, nudged, rows, row, column, line, cell
                        )
        old, old_end = new, total
        if total == new:
            break
    return True


@kernel
def sweep(
    lines: Floats, starts: Ints, walls: Grades, nudged: Bools,
    count: int, columns: int, top: int, pitch: int, stagger: int, even: int,
    row: int, column: int, radius: int, seen: Bools,
) -> None:  # fmt: skip
    """Mark in `seen` what a centre sees, row by row outwards, keeping the slopes still lit.

    It takes `rows` spelt out, since a tuple is slow to pass from Python.
    """
    rows, lit = (count, columns, top, pitch, stagger, even), np.empty((_INTERVALS, 2))
    seen[row, column] = True
    for way in (-1, 1):
        _sweep_own_row(lines, starts, walls, nudged, rows, row, column, way, radius, seen)
        while not _sweep_rows(
            lines, starts, walls, nudged, rows, row, column, way, radius, seen, lit
        ):
            lit = np.empty((8 * len(lit), 2))


@kernel
def shine(
    lines: Floats, starts: Ints, walls: Grades, nudged: Bools, rows: Shape,
    solid: Bools, lights: Ints, levels: Grades,
) -> None:  # fmt: skip
    """Raise `levels` to 2 within each light's radius, and to 1 within twice that, where it sees.

    `lights` has a row, a column and a radius in feet for each, one after another.
    """
    count, columns, top, pitch, stagger, even = rows
    seen = np.zeros(solid.shape, np.bool_)
    for i in range(0, len(lights), 3):
        row, column, bright = lights[i], lights[i + 1], lights[i + 2] // CELL_FEET
        dim, x = 2 * lights[i + 2] // CELL_FEET, _centre(rows, row, column)[0]
        if not (0 <= row < count and 0 <= column < columns):
            continue
        sweep(
            lines, starts, walls, nudged, count, columns, top, pitch, stagger, even,
            row, column, 0 if solid[row, column] else dim, seen,
        )  # fmt: skip
        for line in range(max(row - dim, 0), min(row + dim + 1, count)):
            down, shift = abs(line - row), int(_centre(rows, line, 0)[0] - x) // HALF
            for cell in range(max(column - dim, 0), min(column + dim + 1, columns)):
                halves = abs(shift + 2 * cell)
                if stagger:
                    steps = max(down, (down + halves) >> 1)
                else:  # Every second diagonal counts double.
                    steps = max(down, halves >> 1) + (min(down, halves >> 1) >> 1)
                level = (int(steps <= bright) + int(steps <= dim)) * int(seen[line, cell])
                levels[line, cell], seen[line, cell] = max(int(levels[line, cell]), level), False
