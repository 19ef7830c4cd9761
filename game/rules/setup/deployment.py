"""Standing figures on the grid: wherever there is room, or a side in its deployment area."""

import math
from collections.abc import Callable, Collection, Iterable

from msgspec.structs import replace

from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.battle.model.stats import StatBlock
from game.grid.cells import Cell, Feet, Point
from game.grid.footprints import footprint, middle
from game.grid.grid import Grid
from game.rules.rounds.leaders import leader_among
from game.rules.rounds.objectives import deployment_area, middle_point
from game.rules.spaces.registry import space_of

_ANYONE = StatBlock("", 1, 0)
_OPEN_ORDER = 20
"""The feet between neighbours where there is room. Any more, and they could not help each other."""


Order = Callable[[Point], tuple[float, float]]


def _as_read(point: Point) -> tuple[float, float]:
    return round(point[1], 6), round(point[0], 6)


def front_first(grid: Grid, home: Collection[Cell]) -> Order:
    """Nearest to the map's centre first, and then from one hand to the other as seen from home.

    Unlike reading order, it is the same for sides that face each other.
    """
    a, b = grid.extent[0] / 2, grid.extent[1] / 2
    x, y = middle_point(grid, home) if home else (a, b)

    def key(point: Point) -> tuple[float, float]:
        hand = (point[0] - a) * (y - b) - (point[1] - b) * (x - a)
        return round(math.dist(point, (a, b)), 6), round(hand, 6)

    return key


def places_round(state: State, stats: StatBlock, at: Cell, count: int) -> list[Cell]:
    """The free places nearest to `at` by path. Fewer than `count` if there is no more room."""
    return Placer(state).round(stats, at, count)


class Placer:
    """Keeps track of the cells that are taken while several groups are placed."""

    def __init__(self, state: State) -> None:
        self._terrain = state.terrain
        self._grid = state.terrain.grid
        self._space = space_of(state)
        self._taken: set[Cell] = set()
        for figure in state.standing():
            self.take(figure.stats, figure.cell)

    def take(self, stats: StatBlock, at: Cell) -> None:
        self._taken.update(footprint(self._grid, at, stats.size))

    def keep_clear(self, cells: Iterable[Cell]) -> None:
        self._taken.update(cells)

    def has_footing(self, at: Cell) -> bool:
        return self.fits(_ANYONE, at)

    def fits(self, stats: StatBlock, at: Cell) -> bool:
        """Whether the terrain lets it stand there."""
        return not self._space.room_for(Figure(-1, stats, "", at, 1), at)

    def round(self, stats: StatBlock, at: Cell, count: int) -> list[Cell]:
        return self.first_free(stats, self._space.outwards(at), count)

    def within(
        self, stats: StatBlock, cells: Iterable[Cell], count: int, ties: Order = _as_read
    ) -> list[Cell]:
        """From their middle outwards, with difficult ground last."""
        grid = self._grid
        area = {cell for cell in cells if cell in grid}
        if not area:
            return []
        centre, ground_at = middle_point(grid, area), self._terrain.ground_at

        def rank(at: Cell) -> tuple[bool, float, Point]:
            point = middle(grid, at, stats.size)
            return ground_at(at).is_difficult, round(math.dist(point, centre), 6), ties(point)

        inside = (at for at in area if area.issuperset(footprint(grid, at, stats.size)))
        return self.first_free(stats, sorted(inside, key=rank), count)

    def first_free(self, stats: StatBlock, candidates: Iterable[Cell], count: int) -> list[Cell]:
        places: list[Cell] = []
        taken = set(self._taken)
        for at in candidates:
            if len(places) >= count:
                break
            cells = footprint(self._grid, at, stats.size)
            if taken.isdisjoint(cells) and self.fits(stats, at):
                places.append(at)
                taken.update(cells)
        return places


def unplaced(state: State, side: str) -> list[Figure]:
    return [f for f in state.figures.values() if f.side == side and f.status == "removed"]


def placed(state: State, figure: Figure, at: Cell) -> State:
    return state.with_figures([replace(figure, at=at, status="standing")])


def lifted(state: State, *figures: Figure) -> State:
    return state.with_figures(replace(figure, status="removed") for figure in figures)


def why_not_at(state: State, figure: Figure, at: Cell) -> str | None:
    cells, space = footprint(state.terrain.grid, at, figure.stats.size), space_of(state)
    if not deployment_area(state, figure.side).issuperset(cells):
        return f"{figure.name} must stand inside the marked area."
    if space.room_for(figure, at):
        return f"There is no room for {figure.name} there."
    others = space.occupants(figure, at)
    return f"{others[0].name} is standing there." if others else None


def deploy_the_rest(state: State, side: str) -> State:
    """In open order, with the fighters in front of those who shoot. Some may find no room."""
    grid, area = state.terrain.grid, deployment_area(state, side)
    order = front_first(grid, area)
    by_width: dict[int, list[Figure]] = {}
    is_hunt = state.objective is not None and state.objective.kind == "slay-the-leader"
    hunted = leader_among(state.figures.values(), side) if is_hunt else None
    for figure in sorted(unplaced(state, side), key=lambda f: (f == hunted, _keeps_back(f))):
        by_width.setdefault(len(footprint(grid, Cell(0, 0), figure.stats.size)), []).append(figure)
    for width, figures in sorted(by_width.items(), reverse=True):
        placer, stats = Placer(state), figures[0].stats
        if width == 1:
            places = _spread_out(state, side, stats, area, len(figures))
        else:
            places = placer.within(stats, area, len(figures), order)
        if len(places) < len(figures):
            # From the middle out, one big figure may leave no room for the next.
            inside = [at for at in sorted(area) if area.issuperset(footprint(grid, at, stats.size))]
            from_back = sorted(inside, key=lambda at: order(middle(grid, at, stats.size)))[::-1]
            packed = (placer.first_free(stats, each, len(figures)) for each in (from_back, inside))
            places = max(places, *packed, key=len)
        places.sort(key=lambda at: order(middle(grid, at, stats.size)))
        for figure, at in zip(figures, places, strict=False):
            state = placed(state, figure, at)
    return state


def _spread_out(
    state: State, side: str, stats: StatBlock, area: Collection[Cell], count: int
) -> list[Cell]:
    """Each in turn takes the roomiest cell, so that one blast does not catch the whole band."""
    grid = state.terrain.grid
    cells = Placer(state).within(stats, area, len(area), front_first(grid, area))
    room = dict.fromkeys(cells, _OPEN_ORDER)
    from_all = dict.fromkeys(room, 0)

    def stand_on(cell: Cell) -> None:
        room.pop(cell, None)
        for other in room:
            feet = grid.feet_between(cell, other)
            room[other], from_all[other] = min(room[other], feet), from_all[other] + feet

    def merit(at: Cell) -> tuple[Feet, Feet]:
        # Ties go to the middle of the area while there is room, and then to its edges.
        return room[at], from_all[at] * (room[at] < _OPEN_ORDER)

    for friend in (figure for figure in state.standing() if figure.side == side):
        for cell in footprint(grid, friend.cell, friend.stats.size):
            stand_on(cell)
    places: list[Cell] = []
    while room and len(places) < count:
        places.append(max(room, key=merit))
        stand_on(places[-1])
    return places


def _keeps_back(figure: Figure) -> tuple[bool, int]:
    shoots = any(attack.is_ranged for attack in figure.stats.attacks[:1])
    return shoots, -figure.stats.ac
