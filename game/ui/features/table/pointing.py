"""How much of the GM's pointer the table may follow."""

from game.battle.model.state import State
from game.grid.cells import Point
from game.rules.players.view import PlayersView
from game.ui.battle.picking import door_at, figure_at

DWELL = 0.25
"""Seconds. A pointer that is only on its way somewhere would draw an arrow to that place."""


class PublicPointer:
    """Where it last came to rest on something that is no secret."""

    def __init__(self) -> None:
        self._shown: State | None = None
        self._rested: Point | None = None
        self._over: object = None
        self.wait: float | None = None
        """Until it counts as resting."""

    def tick(self, seconds: float) -> None:
        if self.wait is not None:
            self.wait = max(0, self.wait - seconds)

    def follow(self, point: Point | None, truth: State, view: PlayersView) -> Point | None:
        if view.state is not self._shown:
            self._shown, self._rested, self._over = view.state, None, None
        over = point and (truth.terrain.grid.cell_at(point), door_at(view.state, point))
        if over != self._over:
            self._over, self.wait = over, DWELL
        if not self.wait:
            self.wait = None
            if point is None or not _is_secret(point, truth, view):
                self._rested = point
        return self._rested


def _is_secret(point: Point, truth: State, view: PlayersView) -> bool:
    """Over the unexplored there is no path to draw, so nothing there needs keeping from it."""
    if not view.knows(truth.terrain.grid.cell_at(point)):
        return False
    figure, door = figure_at(truth, point), door_at(truth, point)
    is_unseen = figure is not None and figure.id not in view.state.figures
    return is_unseen or (door is not None and truth.terrain.barriers[door].secret)
