"""What the table shows of a player's turn, worked out again from what the players know."""

import dataclasses
from functools import cache, cached_property

from msgspec.structs import replace

from game.battle.model.dice import Dice
from game.battle.model.figure import Position
from game.battle.model.questions import Question, Roll
from game.battle.model.state import State
from game.board.board import board_for
from game.draw.primitives.paint_queue import LONG_STEP, PaintJob
from game.draw.spaces.painter import Bands
from game.draw.table.painter import Aim
from game.grid.cells import Point
from game.rules.commands import Fly, Jump, Move
from game.rules.players.view import PlayersView
from game.ui.battle.attack_intents import attack_on
from game.ui.battle.intents import Intent, Options
from game.ui.battle.match import Match
from game.ui.battle.orders import Orders
from game.ui.battle.picking import door_at, figure_at
from game.util.words import sentence

DWELL = 0.25
"""Seconds. A pointer that is only on its way somewhere would draw an arrow to that place."""
_PURPOSES = {
    "initiative": "for initiative",
    "attack": "to hit",
    "confirm": "to confirm the critical",
    "stray": "for the stray shot",
    "damage": "for damage",
    "check": "for a check",
}


class PublicOrders(Orders):
    """Orders as the laptop reads them, but for the players' view and over explored ground only."""

    def __init__(self, match: Match, view: PlayersView, via: list[Position]) -> None:
        super().__init__(match)
        self.view, self.via = view, list(via)
        self._is_ready = False

    @cached_property
    def options(self) -> Options:
        via = [*filter(self.view.knows, self.via)]
        return Options(self.match.battle.rules, self.view.for_moving, via)

    def getting_ready(self) -> PaintJob[None]:
        """Newly explored ground needs a new board, which is more than a frame's work."""
        if self._is_ready:
            return
        yield
        state = self.view.for_moving
        yield LONG_STEP
        board_for(self.view.state.terrain, state.open_doors)  # Lines of sight are drawn on it.
        yield LONG_STEP
        board = board_for(state.terrain, state.open_doors)
        yield LONG_STEP
        _ = board.steps
        yield
        yield LONG_STEP
        board.can_stand(state.current()[0].cell)
        yield from self.options.finding_paths()
        self._is_ready = True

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
    if isinstance(first := next(iter(intent.commands), None), Fly | Jump):
        instead = options.doing(replace(first, path=path))
        if not instead.commands or path[-1] != first.path[-1]:
            return intent
        commands = *instead.commands, *intent.commands[1:]
        return dataclasses.replace(intent, commands=commands, move=instead.move)
    walks = (options.doing(Move(path[:end])) for end in range(len(path), 0, -1))
    walk = next((walk for walk in walks if walk.commands), None)
    if walk is None:
        return intent
    by_way = Options(options.rules, options.view, path)
    if walk.commands == (Move(path),) and intent.target:
        return attack_on(by_way, intent.target, weapon)
    if walk.commands == (Move(path),) and intent.door is not None:
        return by_way.use_door(intent.door)
    return walk


class PublicPointer:
    """Where the GM's pointer last came to rest on something that is no secret."""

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


def awaited(question: Question | None, view: PlayersView, as_total: bool) -> str:
    """Whose dice the table is waiting for, in other words than the prompt, which may name a secret.

    Only for the players: the GM has the laptop, and what the GM rolls may be a secret.
    The player must call out the number that the laptop takes: a total, or else just the dice.
    """
    state = view.state
    if question is None or question.side != state.party:
        return ""
    figure = None if question.figure is None else state.figures.get(question.figure)
    who = figure.name if figure else sentence(question.side)
    if not isinstance(question, Roll):
        return "" if view.ahead else f"{who}: tell the GM your choice"
    if question.kind == "tie":
        return ""  # It may be with someone unseen.
    purpose = f"for {question.amount}" if question.amount else _PURPOSES[question.kind]
    purpose = question.purpose or purpose
    dice = question.dice if as_total else Dice(question.dice.sides)
    if question.called and dice == question.dice:
        return f"{who}: roll {purpose}, and call the total"
    return f"{who}: roll {dice} {purpose}"
