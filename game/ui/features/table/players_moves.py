"""What comes of a player's dragging a figure on the table.

It is planned on the players' view, so neither the path nor a refusal can tell them anything.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.battle.model.commands import Command
from game.battle.model.figure import Figure, FigureId, Position
from game.battle.model.plans import MovePlan
from game.battle.protocols.rule_set import RuleSet
from game.draw.figures.tokens import centre_of
from game.draw.spaces.painter import Bands
from game.draw.table.painter import Aim, TableFrame
from game.grid.cells import Point
from game.grid.footprints import place_at, span
from game.rules.commands import Walk
from game.rules.players.view import PlayersView
from game.rules.spaces.registry import space_of
from game.ui.battle.context import BattleContext
from game.ui.battle.intents import Intent, Options
from game.ui.battle.move_intents import going_to
from game.ui.features.table.plans import along
from game.ui.features.table.touches import Contact, Contacts, Touch
from game.ui.presenters.spaces import space_presenter
from game.util.caching import remembers_equal

_WAIT = "Wait for the GM."
"""For every reason that the players are not to know of, and some that they might."""
_UNKNOWN = Intent(why_not="The party has not seen that ground.")
_BESIDE_A_BASE = 0.4
"""Cells. A miniature stands on its ring, so a finger has to land beside it."""


class PlayersMoves:
    """The drags on one table. `options` gives the public options of a player who is to act."""

    def __init__(
        self, context: BattleContext, options: Callable[[PlayersView], Options | None]
    ) -> None:
        self._context, self._options = context, options
        self.contacts = Contacts()
        self._walk = remembers_equal(partial(_planned_walk, context.match.battle.rules))

    def take(self, view: PlayersView, touch: Touch, point: Point, inch: float) -> Contact | None:
        """Returns a drag that this ends. `inch` is in cells."""
        return self.contacts.take(touch, point, inch, partial(_gripped, view))

    def drop(self, view: PlayersView, drag: Contact, *, is_in_front: bool) -> str:
        """Makes the move, or else returns why not. `is_in_front`: no dialog covers the battle."""
        figure, context = _held(view, drag), self._context
        if figure is None:
            return ""
        plan = self._plan(view, figure, drag.point)
        if not plan.commands:
            return plan.why_not
        is_aiming = context.tool is not None and not context.tool.drags
        if view.ahead or is_aiming or context.match.battle.pending or not is_in_front:
            return _WAIT
        return "" if _carry_out(context, plan) else f"{figure.name} cannot go that way."

    def shown_on(self, frame: TableFrame) -> TableFrame:
        """With the figure under the finger, and its path."""
        view, drag = frame.view, self.contacts.drag
        if not (drag and (figure := _held(view, drag))) or _why_stuck(view, figure):
            return frame
        plan = self._plan(view, figure, drag.point)
        motion = replace(frame.motion, places={**frame.motion.places, figure.id: drag.point})
        return replace(
            frame, overlay=replace(frame.overlay, motion=motion),
            bands=frame.bands or Bands(figure, (), (), ()),
            aim=Aim(plan.move, None, None, bool(plan.commands)) if plan.move else None,
        )  # fmt: skip

    def _plan(self, view: PlayersView, figure: Figure, point: Point) -> Intent:
        if why_not := _why_stuck(view, figure):
            return Intent(why_not=why_not)
        if not view.state.round:
            to = place_at(view.state.terrain.grid, point, figure.stats.size)
            return self._walk(view, figure, to)
        options = self._options(view)
        return _planned_move(view, options, point) if options else Intent(why_not=_WAIT)


def _held(view: PlayersView, drag: Contact) -> Figure | None:
    return None if drag.figure is None else view.state.figures.get(drag.figure)


def _gripped(view: PlayersView, point: Point) -> FigureId | None:
    """The nearest of the party, if the point is on it."""

    def gap(figure: Figure) -> float:
        return math.dist(point, centre_of(view.state, figure)) - span(figure.stats.size) / 2

    party = (f for f in view.state.standing() if f.side == view.state.party)
    held = (f for f in party if gap(f) <= _BESIDE_A_BASE * f.miniature)
    nearest = min(held, key=gap, default=None)
    return nearest.id if nearest else None


def _why_stuck(view: PlayersView, figure: Figure) -> str | None:
    """Why it cannot be picked up at all."""
    state = view.state
    if state.round and state.acting is None:
        return _WAIT
    if state.acting and state.acting.id != figure.id:
        return f"It is not {figure.name}'s turn."
    return None if figure.can_act else f"{figure.name} cannot move."


def _planned_move(view: PlayersView, options: Options, point: Point) -> Intent:
    """In a fight. It is empty where the figure already stands."""
    me, cell = options.figure, view.state.terrain.grid.cell_at(point)
    if not view.knows(cell):
        return _UNKNOWN
    at = space_presenter(options.view).place_at(point, options.paths, cell == me.cell)
    if at is None:
        return Intent(why_not="No one can stand there.")
    return Intent() if at == me.at else _over_known_ground(view, going_to(options, at))


def _planned_walk(rules: RuleSet, view: PlayersView, figure: Figure, to: Position) -> Intent:
    """In free mode."""
    state, space = view.for_moving, space_of(view.for_moving)
    if to == figure.at:
        return Intent()
    if not view.knows(to):
        return _UNKNOWN
    if others := space.occupants(figure, to):
        return Intent(why_not=f"{others[0].name} is standing there.")
    ways = space.paths(figure, False, {}, limit=None, goal=to).get(to)
    if not ways or rules.check(state, walk := Walk(figure.id, ways[0].steps)):
        return Intent(why_not=f"{figure.name} has no way there.")
    return _over_known_ground(view, Intent((walk,), MovePlan(walk.path, ways[0].feet, (), True)))


def _over_known_ground(view: PlayersView, intent: Intent) -> Intent:
    return intent if all(map(view.knows, intent.move.path if intent.move else ())) else _UNKNOWN


def _carry_out(context: BattleContext, plan: Intent) -> bool:
    """As far as the way turns out to be clear. False if not one step is."""
    match, first, options = context.match, plan.commands[0], context.orders.options
    tries: list[Command] = []
    if isinstance(first, Walk):
        tries += (Walk(first.figure, first.path[:end]) for end in range(len(first.path), 0, -1))
    elif options and plan.move:
        tries += along(options, plan.move.path, plan, None).commands[:1]
    allowed = (each for each in tries if not match.battle.rules.check(match.state, each))
    command = next(allowed, None)
    return command is not None and context.give(command)
