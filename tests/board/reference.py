"""The rules of space worked out slowly, in exact fractions, sharing nothing with the board."""

import heapq
import math
from fractions import Fraction
from functools import cache
from itertools import combinations, pairwise

from game.board.terrain import Cover, Ground
from game.grid.footprints import footprint

# Real, tiny distances stand in for the board's symbolic ones. All are whole numbers of 1 / UNIT.
UNIT = 10**60
NUDGE = (10**40, 10**30)
HAIR = 10**15


def cross(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def lies_on(point, p, q):
    return cross(p, q, point) == 0 and min(p, q) <= point <= max(p, q)


def crosses(a, b, p, q):
    return cross(a, b, p) * cross(a, b, q) < 0 and cross(p, q, a) * cross(p, q, b) < 0


def touches(a, b, p, q):
    ends = lies_on(a, p, q) or lies_on(b, p, q) or lies_on(p, a, b) or lies_on(q, a, b)
    return ends or crosses(a, b, p, q)


def edges(points):
    scaled = [(x * UNIT, y * UNIT) for x, y in points]
    return [(p, q) for p, q in pairwise(scaled) if p != q]


def moved(point, by):
    return point[0] + by[0], point[1] + by[1]


class Reference:
    def __init__(self, terrain, open_doors):
        self.terrain, self.grid, self.open_doors = terrain, terrain.grid, open_doors
        self.nudge = NUDGE[::-1] if self.grid.is_flat else NUDGE
        solid = [e for c in self.grid.cells() if self.is_wall(c) for e in self.outline(c)]
        self.opaque = solid + self.lines("wall", "door")
        self.for_sight = self.lines("wall", "door", open_too=True)
        self.can_stand, self.line_step = cache(self.can_stand), cache(self.line_step)
        self.step = cache(self.step)

    def lines(self, *kinds, open_too=False):
        return [
            edge
            for index, barrier in enumerate(self.terrain.barriers)
            if barrier.kind in kinds and (open_too or index not in self.open_doors)
            for edge in edges(barrier.points)
        ]

    def is_wall(self, cell):
        return self.terrain.ground_at(cell) == Ground.WALL

    def outline(self, cell):
        corners = self.grid.lattice_outline(cell)
        return edges((*corners, corners[0]))

    def centre(self, cell):
        return tuple(each * UNIT for each in self.grid.lattice_centre(cell))

    def is_nudged(self, lines, *cells):
        return any(lies_on(self.centre(cell), *line) for cell in cells for line in lines)

    def hairs(self, a, b, nudged):
        """The ways in which the line from a to b may be moved."""
        if nudged:
            return [self.nudge]
        dx, dy = b[0] - a[0], b[1] - a[1]
        return [(0, HAIR), (0, -HAIR)] if abs(dx) > abs(dy) else [(HAIR, 0), (-HAIR, 0)]

    def clear_lines(self, a, b):
        start, end = self.centre(a), self.centre(b)
        hairs = self.hairs(start, end, self.is_nudged(self.for_sight, a, b))
        lines = [(moved(start, hair), moved(end, hair)) for hair in hairs]
        return [line for line in lines if not any(touches(*line, *wall) for wall in self.opaque)]

    def sees(self, a, b):
        return a == b or (not self.is_wall(a) and bool(self.clear_lines(a, b)))

    def cover(self, a, b):
        if a == b or not self.sees(a, b):
            return Cover.NONE if a == b else Cover.FULL
        low = min(self.low_cover(a, b, line) for line in self.clear_lines(a, b))
        return max(low, min(3, sum(self.is_hidden(a, point) for point in self.samples(a, b))))

    def low_cover(self, a, b, line):
        grades = [
            self.terrain.ground_at(cell).cover
            for cell in self.grid.cells()
            if self.terrain.ground_at(cell).cover and self.grid.steps_between(a, cell) > 1
            if any(touches(*line, *edge) for edge in self.outline(cell))
        ]
        # Ties at a fence's own line go by the nudge, whichever hair is being tried.
        hair = (line[0][0] - self.centre(a)[0], line[0][1] - self.centre(a)[1])
        start, end = (moved(self.centre(cell), self.nudge) for cell in (a, b))
        back = (-hair[0], -hair[1])
        for fence in self.terrain.barriers:
            for p, q in edges(fence.points) if fence.kind in ("window", "cover") else ():
                if cross(p, q, start) * cross(p, q, end) >= 0:
                    continue
                if cross(*line, p) * cross(*line, q) < 0:
                    near, far = (abs(cross(p, q, moved(point, back))) for point in line)
                    if Fraction(near, near + far) * self.grid.steps_between(a, b) >= 1.5:
                        grades.append(fence.cover)
        return max(grades, default=0)

    def samples(self, a, b):
        """The four points, to 60 places, and exact wherever they are rational on the lattice."""
        (ax, ay), (bx, by) = self.grid.lattice_centre(a), self.grid.lattice_centre(b)
        wide, tall = (round((scale / 256) ** 2) for scale in self.grid.lattice_scale)
        dx, dy = bx - ax, by - ay
        length = math.isqrt((dx * dx * tall + dy * dy * wide) * UNIT**4)
        return [
            (
                bx * UNIT - round(Fraction(32 * k * dy * wide * UNIT**3, length)),
                by * UNIT + round(Fraction(32 * k * dx * tall * UNIT**3, length)),
            )
            for k in (-3, -1, 1, 3)
        ]

    def is_hidden(self, a, point):
        start = self.centre(a)
        walls = [(p, q) for p, q in self.opaque if abs(cross(p, q, point)) > UNIT * 10**8]
        return all(
            any(touches(moved(start, hair), moved(point, hair), *wall) for wall in walls)
            for hair in self.hairs(start, point, self.is_nudged(self.for_sight, a))
        )

    def is_floor(self, cell):
        if cell not in self.grid or not self.terrain.ground_at(cell).is_passable:
            return False
        point = moved(self.centre(cell), self.nudge)
        ray = point, (point[0] + 10**9 * UNIT, point[1] + UNIT)
        return not any(
            sum(crosses(*ray, *edge) for edge in edges(barrier.points)) % 2
            for index, barrier in enumerate(self.terrain.barriers)
            if barrier.solid and index not in self.open_doors
        )

    def meets(self, a, b, *kinds):
        line = self.centre(a), self.centre(b)
        if self.is_nudged(self.lines(*kinds, open_too=True), a, b):
            line = [moved(point, self.nudge) for point in line]
        return any(touches(*line, *other) for other in self.lines(*kinds))

    def line_step(self, a, b):
        """Whether one cell of a figure may go from a to b."""
        if not self.is_floor(b) or self.meets(a, b, "wall", "door", "impassable"):
            return False
        return not any(
            touches(self.centre(a), self.centre(b), *edge)
            for cell in self.grid.neighbours(a)
            if not self.terrain.ground_at(cell).is_passable
            for edge in self.outline(cell)
        )

    def can_stand(self, at, size):
        cells = footprint(self.grid, at, size)
        pairs = [pair for pair in combinations(cells, 2) if self.grid.steps_between(*pair) == 1]
        return all(map(self.is_floor, cells)) and all(self.line_step(*pair) for pair in pairs)

    def step(self, a, b, size, odd, diagonals):
        """(feet, odd, difficult), or None."""
        before, after = footprint(self.grid, a, size), footprint(self.grid, b, size)
        pairs = list(zip(before, after, strict=True))
        if not self.can_stand(b, size) or not all(self.line_step(*pair) for pair in pairs):
            return None
        difficult = any(
            self.terrain.ground_at(end).is_difficult or self.meets(start, end, "window", "cover")
            for start, end in pairs
            if end not in before
        )
        if self.grid.is_hex or a.x == b.x or a.y == b.y or diagonals == "5":
            return 10 if difficult else 5, odd, difficult
        return (15, odd, True) if difficult else (10 if odd else 5, not odd, False)


def brute_force(board, start, size, odd, diagonals, blocked, limit, threats, via=()):
    """For each position, every (feet, mask) that cannot be had cheaper, trying every state."""
    found, done, queue = {}, set(), [(0, start, odd, 0, 0)]
    while queue:
        feet, at, odd, mask, passed = heapq.heappop(queue)
        while passed < len(via) and at == via[passed]:
            passed += 1
        if (at, odd, mask, passed) in done:
            continue
        done.add((at, odd, mask, passed))
        if passed == len(via):
            found.setdefault(at, []).append((feet, mask))
        for near in board.grid.neighbours(at):
            step = board.step(at, near, size, odd, diagonals)
            free = set(blocked).isdisjoint(footprint(board.grid, near, size))
            if step and free and (limit is None or feet + step[0] <= limit):
                after = feet + step[0], near, step[1], mask | threats.get(at, 0), passed
                heapq.heappush(queue, after)
    return found
