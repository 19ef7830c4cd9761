"""A player's move bands and path, worked out again from what the players know."""

from functools import cache, cached_property

from game.battle.model.figure import Position
from game.board.board import board_for
from game.draw.primitives.paint_queue import PaintJob
from game.draw.spaces.painter import Bands
from game.draw.table.painter import Aim
from game.grid.cells import Point
from game.rules.commands import Move
from game.rules.players.view import PlayersView
from game.ui.battle.intents import Intent, Options
from game.ui.battle.match import Match
from game.ui.battle.orders import Orders


class PublicOrders(Orders):
    """Reads the pointer as the laptop does. Nothing in it may run over unexplored ground."""

    def __init__(self, match: Match, view: PlayersView, via: list[Position]) -> None:
        super().__init__(match)
        self.view, self.via = view, list(via)

    @cached_property
    def options(self) -> Options:
        via = [*filter(self.view.knows, self.via)]
        return Options(self.match.battle.rules, self.view.for_moving, via)

    @cached_property
    def getting_ready(self) -> PaintJob[None]:
        """Newly explored ground needs a new board, which is more than a frame's work."""
        yield
        state = self.view.for_moving
        yield
        board = board_for(state.terrain, state.open_doors)
        yield
        board.can_stand(state.current()[0].cell)
        yield from self.options.finding_paths

    @cached_property
    def bands(self) -> Bands:
        options, knows = self.options, cache(self.view.knows)
        far = {at: None for at, path in options.paths.items() if all(map(knows, path))}
        near = tuple(at for at in options.near if at in far)
        return Bands(options.figure, near, tuple(far), options.via)

    def aim_at(self, point: Point) -> Aim | None:
        intent = self.intent_at(point)
        if intent is None or not (intent.move or intent.target):
            return None
        if intent.move and not all(map(self.view.knows, intent.move.path)):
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
