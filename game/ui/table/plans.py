"""A player's move bands and path, worked out again from what the players know."""

from functools import cached_property

from game.battle.figure import Position
from game.draw.bands import Bands
from game.draw.table.painter import Aim
from game.grid.cells import Point
from game.rules.common.commands import Move
from game.rules.common.players_view import PlayersView
from game.ui.battle.intents import Intent, Options
from game.ui.battle.match import Match
from game.ui.battle.orders import Orders


class PublicOrders(Orders):
    """Reads the pointer as the laptop does. Nothing in it may run over unexplored ground."""

    def __init__(self, match: Match, view: PlayersView, via: list[Position]) -> None:
        super().__init__(match)
        self.view, self.via = view, list(via)
        known = [*filter(view.knows, via)]
        self._public = Options(match.battle.rules, view.for_moving, known)

    @property
    def options(self) -> Options:
        return self._public

    @cached_property
    def bands(self) -> Bands:
        options = self.options
        return Bands(options.figure, tuple(options.near), tuple(options.paths), options.via)

    def aim_at(self, point: Point) -> Aim | None:
        intent = self.intent_at(point)
        if intent is None or not (intent.move or intent.target):
            return None
        return Aim(intent.move, intent.target, intent.attack, bool(intent.commands))


def along(
    options: Options, path: tuple[Position, ...], intent: Intent, weapon: int | None
) -> Intent:
    """The intent by way of this path, or as much of the path as turns out to be clear."""
    walks = (options.doing(Move(path[:end])) for end in range(len(path), 0, -1))
    walk = next((walk for walk in walks if walk.commands), None)
    if walk is None:
        return intent
    by_way = Options(options.rules, options.view, path)
    if walk.commands == (Move(path),) and intent.target:
        return by_way.attack(intent.target, weapon)
    if walk.commands == (Move(path),) and intent.door is not None:
        return by_way.use_door(intent.door)
    return walk
