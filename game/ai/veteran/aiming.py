"""The few uses of a power that are worth planning in full: on whom, and from where."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import cast

import numpy as np

from game.ai.veteran import strikes
from game.ai.veteran.areas import Crowd, Points
from game.ai.veteran.position_scores import PositionScores
from game.ai.veteran.survey import Bools
from game.battle.model.figure import Figure
from game.board.board import Board, board_for
from game.board.terrain import Cover
from game.grid.cells import CELL_FEET, Cell
from game.rules.combat.powers import UsePower
from game.rules.odds.table import Floats
from game.rules.spaces.registry import space_of

_MOST_USES = 3
_MOST_AIMS = 48
_MOST_SPRAYED = 8


class Aiming:
    """For one power. `gains` are what catching each of the `figures` is worth."""

    def __init__(
        self, scores: PositionScores, index: int, figures: Sequence[Figure], gains: Floats,
        within: float,
    ) -> None:  # fmt: skip
        self._scores, self._index, self._figures, self._gains = scores, index, figures, gains
        self._me, self._power, self._within = scores.me, scores.me.stats.powers[index], within
        self._places = np.flatnonzero(scores.survey.feet <= within)
        self._merits: Floats = (scores.by_place - scores.move_costs)[self._places]

    def uses(self) -> Iterator[tuple[int, UsePower]]:
        """Each with its place."""
        power = self._power
        if power.area in (None, "wall") or not space_of(self._scores.view).has_cells:
            return self._at_figures()
        return self._aimed_bursts() if power.area == "burst" and power.range else self._spreading()

    def _at_figures(self) -> Iterator[tuple[int, UsePower]]:
        """From where it stands, and from the best place that is near enough."""
        scores, me, power = self._scores, self._me, self._power
        space, near = space_of(scores.view), max(CELL_FEET, power.range or power.size // 2)
        furthest = power.range + power.size + self._within + CELL_FEET
        ranked = (
            self._figures[n] for n in (-self._gains).argsort(kind="stable") if self._gains[n] > 0
        )
        liked = self._places[(-self._merits).argsort(kind="stable")].tolist()
        rows, found = {enemy.id: row for row, enemy in enumerate(scores.enemies)}, 0

        def serves(place: int, target: Figure) -> bool:
            if (row := rows.get(target.id)) is not None and (
                scores.survey.cover_for_enemies[row, place] >= Cover.FULL.value
            ):
                return False
            there = strikes.standing_at(scores.view, scores.survey.places[place]).current()[0]
            return target.id == me.id or space.in_range(there, target, near)

        for target in (each for each in ranked if space.feet_between(me, each) <= furthest):
            if (place := next((each for each in liked if serves(each, target)), None)) is None:
                continue
            use = UsePower(self._index, *((None, target.at) if power.area else (target.id,)))
            yield from ((each, use) for each in dict.fromkeys((0, place)))
            if (found := found + 1) == _MOST_USES:
                return

    @cached_property
    def _board(self) -> Board:
        return board_for(self._scores.view.terrain, self._scores.view.open_doors)

    def _laid_out(self) -> tuple[Crowd, Points, list[Cell], Floats, float]:
        """With the user's own gain apart, since it may move."""
        crowd, places = Crowd(self._scores.view, self._figures), self._scores.survey.places
        cells = cast(list[Cell], [places[place] for place in self._places.tolist()])
        is_me = np.array([figure.id == self._me.id for figure in self._figures])
        origins = crowd.points_for(self._me, cells)
        return crowd, origins, cells, self._gains * ~is_me, float(self._gains @ is_me)

    def _sight(self, starts: Sequence[Cell], ends: Sequence[Cell]) -> Bools:
        board = self._board
        seen: Bools = board.covers(*map(board.nodes.array, (starts, ends))) < Cover.FULL.value
        return seen

    def _aimed_bursts(self) -> Iterator[tuple[int, UsePower]]:
        crowd, origins, starts, gains, own = self._laid_out()
        radius, range_ = crowd.radius(self._power), self._power.range / CELL_FEET
        aims, middles = crowd.aims_near(crowd.points[self._gains > 0], radius)
        caught = crowd.in_bursts(middles, radius)
        furthest = range_ + self._within / CELL_FEET
        seen = self._board.field_of_view(self._me.cell)
        # What it cannot see from here, a few steps may show.
        hopes = caught @ gains * np.where(seen[aims[:, 0], aims[:, 1]], 1, 0.7)
        best = (-hopes * (abs(middles - origins[0]) <= furthest)).argsort(kind="stable")[
            :_MOST_AIMS
        ]
        cells = [Cell(x, y) for y, x in aims[best].tolist()]
        if not (kept := [n for n, cell in enumerate(cells) if self._board.can_stand(cell)]):
            return
        best, cells = best[kept], [cells[n] for n in kept]
        caught = caught[best] & self._sight(cells, [figure.cell for figure in self._figures])
        gaps = abs(origins[:, None] - middles[best])
        worths = caught @ gains + own * (gaps <= radius + 0.3)
        fit = (gaps <= range_ / 1.05) & self._sight(starts, cells)
        for place, aim in self._best(
            worths * fit, np.broadcast_to(caught, (*fit.shape, len(gains)))
        ):
            yield place, UsePower(self._index, aim=cells[aim])

    def _spreading(self) -> Iterator[tuple[int, UsePower]]:
        """A cone, a line, or a burst round its user."""
        crowd, origins, starts, gains, own = self._laid_out()
        power, cells = self._power, [figure.cell for figure in self._figures]
        gaps = abs(crowd.points - origins[0])
        near = (gains > 0) & (gaps <= (power.size + self._within) / CELL_FEET + 2)
        if power.area == "burst":
            aimed, own = [0], own * (power.affects == "allies")
            caught = crowd.in_bursts(origins, crowd.radius(power))[:, None, :]
        elif aimed := [n for n in gaps.argsort(kind="stable").tolist() if near[n]][:_MOST_SPRAYED]:
            caught, own = crowd.in_sprays(power, origins, crowd.points[aimed]), 0
        else:
            return
        caught = caught & self._sight(starts, cells)[:, None, :]
        for place, aim in self._best(caught @ gains + own, caught):
            aim_at = None if power.area == "burst" else cells[aimed[aim]]
            yield place, UsePower(self._index, aim=aim_at)

    def _best(self, worths: Floats, caught: Bools) -> Iterator[tuple[int, int]]:
        """Places and aims, from `[place, aim]`: the best from here, and those that catch others."""
        if worths[0].max() > 0:
            yield 0, int(worths[0].argmax())
        totals = np.where(worths > 0, worths + self._merits[:, None], -np.inf)
        for _ in range(_MOST_USES):
            row, aim = np.unravel_index(totals.argmax(), totals.shape)
            if totals[row, aim] == -np.inf:
                return
            yield int(self._places[row]), int(aim)
            totals[(caught == caught[row, aim]).all(-1)] = -np.inf
