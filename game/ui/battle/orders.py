"""A person's orders for the acting figure, from what the pointer is on to the commands given."""

from collections import deque

from game.battle.model.commands import Command
from game.battle.model.figure import Figure, FigureId, Position
from game.battle.model.state import State
from game.grid.cells import Point
from game.rules.combat.torch import fallen, would_kill
from game.rules.commands import EndTurn, HoldFor, Move, Strike
from game.ui.battle.attack_intents import attack_on
from game.ui.battle.intents import Intent, Options
from game.ui.battle.match import Match
from game.ui.battle.move_intents import going_to
from game.ui.battle.picking import door_at, figure_at
from game.ui.battle.typed_attacks import TypedAttacks
from game.ui.presenters.spaces import space_presenter


def _place(options: Options, point: Point) -> Position | None:
    on_it = figure_at(options.view, point) == options.figure
    return space_presenter(options.view).place_at(point, options.paths, on_it)


class Orders:
    """The weapon and waypoints that a person has picked, and the commands waiting in line."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.weapon: int | None = None
        """The attack that the player has picked. With none, the most promising is used."""
        self.via: list[Position] = []
        self.dice = TypedAttacks(match)
        self._options: Options | None = None
        self._state: State | None = None
        self._next: deque[Command] = deque()
        self._under_way: Figure | None = None
        self._bound_for: Position | None = None
        self._struck: FigureId | None = None

    @property
    def options(self) -> Options | None:
        """None unless a person is to act."""
        match = self.match
        if not match.awaits_person:
            return None
        if match.state is not self._state:
            self._state, self.via, self.weapon = match.state, [], None
        view = match.view(match.state, match.state.current()[0].side)
        kept = self._options
        if kept is None or kept.view is not view or kept.via != tuple(self.via):
            self._options = Options(match.battle.rules, view, self.via)
        return self._options

    def intent_at(self, point: Point) -> Intent | None:
        options = self.options
        if options is None:
            return None
        view, me = options.view, options.figure
        if (door := door_at(view, point)) is not None:
            return options.use_door(door)
        other = figure_at(view, point)
        if other and other.is_standing and other.id != me.id:
            if other.side != me.side:
                return attack_on(options, other, self.weapon)
            hold = HoldFor(other.id)
            return None if options.rules.check(view, hold) else Intent((hold,))
        # A fallen troll is put to the torch, unless a weapon is chosen or fire is no use.
        if other and other in fallen(view, me) and not (self.weapon is None and would_kill(other)):
            return attack_on(options, other, self.weapon)
        at = _place(options, point)
        if at is None or view.terrain.grid.cell_at(point) not in view.terrain.grid:
            return None
        if at == me.at and not self.via:
            return None
        move = going_to(options, at)
        aid = options.aid_under(move)
        return aid if aid and aid.commands else move

    def add_waypoint(self, point: Point) -> str | None:
        """Returns why not, if it can't be one."""
        options = self.options
        if options is None:
            return None
        at = _place(options, point)
        if at is None:
            return "No one can stand there."
        intent = options.move_to(at)
        if not intent.commands:
            return intent.why_not
        self.via.append(at)
        return None

    def cancel(self) -> bool:
        """Drops the last waypoint, or else the picked weapon. False if there was neither."""
        if self.via:
            self.via.pop()
        elif self.weapon is not None:
            self.weapon = None
        else:
            return False
        return True

    def pick(self, weapon: int) -> None:
        self.weapon = None if self.weapon == weapon else weapon

    def give(self, *commands: Command) -> None:
        """Gives the first now, and each of the rest when the one before has gone as planned."""
        self._give(*commands)
        self.dice.forget()

    def _give(self, *commands: Command) -> None:
        first, *rest = commands
        figure = self.match.state.acting
        self.match.give(first)
        self._next, self._under_way = deque(rest), figure
        self._bound_for = first.path[-1] if isinstance(first, Move) else None
        self._struck = first.target if isinstance(first, Strike) else None

    @property
    def are_done(self) -> bool:
        return self._under_way is None and not self.match.battle.pending

    def forget(self) -> None:
        self._under_way = None
        self.dice.forget()

    def follow_up(self) -> bool:
        """Gives the next command in line, or ends a spent turn. False if there is nothing to do."""
        match, figure = self.match, self._under_way
        if figure is None or match.battle.pending:
            return False
        self._under_way = None
        acting = match.state.acting
        if acting is None or acting.id != figure.id:
            return False
        felled = self._struck is not None and not match.state.figures[self._struck].is_standing
        is_called_off = felled and list(self._next) != [EndTurn()]
        as_planned = self._bound_for in (None, acting.at) and not is_called_off
        if as_planned and self._next and not match.battle.rules.check(match.state, self._next[0]):
            self._give(*self._next)
            self.dice.spend()
        elif match.is_spent(match.state):
            match.give(EndTurn())
        else:
            return False
        return True
