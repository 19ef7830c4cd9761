"""The moves that fear, a lure or broken morale force on the acting figure.

Ending the turn makes whatever of them is left, so that no player, human or not, can shirk them.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from game.battle.engine.view import view
from game.battle.model.commands import Command, Refusal
from game.battle.model.conditions import Condition
from game.battle.model.events import StatusChanged
from game.battle.model.figure import Figure, Position
from game.battle.model.plans import PowerPlan
from game.battle.model.state import State
from game.battle.protocols.actions import Action
from game.battle.protocols.rule_set import Resolving, RuleSet
from game.board.terrain import Cover
from game.grid.cells import CELL_FEET, Feet
from game.rules.combat.movement import DOOR_FEET
from game.rules.combat.powers import UsePower
from game.rules.combat.restraints import befriended, forbidden, sources
from game.rules.commands import Charge, EndTurn, Flee, GetUp, Move, Surrender, UseDoor
from game.rules.rulebook import Rule
from game.rules.spaces.registry import space_of
from game.util.caching import remembers_last

COMPELLING = frozenset({"routed", "frightened", "repelled", "captivated"})
_MOST_ORDERS = 8
"""In one turn: getting up, doors, and the walks between them."""


class Order(NamedTuple):
    command: Command
    deed: str
    """As in "run from Orc 2"."""
    button: str


class Compulsion:
    """What compels a figure. It judges commands by its `table`, before any condition does."""

    def __init__(
        self,
        rules: RuleSet,
        table: Mapping[type[Command], Rule],
        possible_paths: Callable[[State], Mapping[Position, tuple[Position, ...]]],
    ) -> None:
        self._rules, self._table, self._possible_paths = rules, table, possible_paths
        self._end_turn = table[EndTurn]

    def ending_rule(self) -> Rule:
        """In place of the table's own for `EndTurn`."""
        return self._end_turn._replace(resolve=self._obey, offer=self._offer, role="obey")

    def refusal(self, state: State, command: Command) -> Refusal | None:
        """Of a deed by an acting figure that has conditions."""
        figure, _ = state.current()
        if isinstance(command, Charge) and (refusal := forbidden(figure, "run")):
            return refusal
        if isinstance(command, UsePower) and (refusal := self._unwilling(state, command)):
            return refusal
        if COMPELLING.isdisjoint(figure.conditions) or isinstance(command, GetUp | Flee):
            return None
        order, known = self._order(state), view(state, figure.side)
        if order and command == order.command:
            return None
        if order and not self._may_choose(known, command, order):
            reason = f"{figure.name} must {order.deed}: end the turn, and it does."
            return Refusal("compelled", reason)
        if isinstance(command, Move | Charge) and "captivated" in figure.conditions:
            lured = _standing(sources(known, figure, "captivated"))
            return Refusal("compelled", f"{figure.name} stands captivated.") if lured else None
        return _too_bold(known, command)

    def _unwilling(self, state: State, command: UsePower) -> Refusal | None:
        figure, _ = state.current()
        if (refusal := forbidden(figure, "cast")) or "charmed" not in figure.conditions:
            return refusal
        plan = self._rules.plan_power(view(state, figure.side), command)
        harmed = plan.targets if isinstance(plan, PowerPlan) and plan.power.is_harmful else ()
        return next(
            filter(None, (befriended(state, figure, state.figures[k]) for k in harmed)), None
        )

    def _may_choose(self, state: State, command: Command, order: Order) -> bool:
        """The frightened choose their own way, but not a step so short that it leaves an attack."""
        figure, _ = state.current()
        if not COMPELLING & figure.conditions <= {"frightened", "repelled"}:
            return False
        if isinstance(command, Move):
            is_whole_way = isinstance(order.command, Move) and len(order.command.path) == 1
            return is_whole_way or not self._rules.is_step(state, command)
        return isinstance(command, UseDoor) or self._rules.role_of(command) == "gait"

    def _offer(self, state: State) -> Iterator[Action]:
        if state.current()[0].conditions and (order := self._order(state)):
            label = f"{order.deed[0].upper()}{order.deed[1:]}"
            yield Action(
                label, EndTurn(), "The rest of the turn", "flee", name=f"must {order.deed}",
                button=order.button,
                tip=f"{label}, as it must. Ending the turn does this too",
            )  # fmt: skip

    def _obey(self, state: State, command: EndTurn) -> Resolving[State]:
        key = state.current()[0].id
        for _ in range(_MOST_ORDERS):
            if not state.figures[key].conditions or not (order := self._order(state)):
                break
            state = yield from self._table[type(order.command)].resolve(state, order.command)
            # A readied action may have taken the turn over. One who is gone has it ended anyway.
            if state.current()[0].id != key or not state.figures[key].is_standing:
                return state
        return (yield from self._end_turn.resolve(state, command))

    @remembers_last
    def _order(self, state: State, /) -> Order | None:
        """What it must do next, if it can do that. It acts on what its side knows."""
        figure, _ = state.current()
        if COMPELLING.isdisjoint(figure.conditions) or not figure.can_act:
            return None
        known, button = view(state, figure.side), "Run away"
        if "routed" in figure.conditions:
            way = way_out(known, figure)
            if way is None:
                return Order(Surrender(), "surrender, being cornered", "Surrender")
            commands, deed = self._escape(known, way), "run for the way out"
        elif feared := _feared_in_sight(known, figure) or _shunned(known, figure, "repelled"):
            commands, deed = self._flight(known, feared), f"run from {feared[0].name}"
        elif lures := _standing(sources(known, figure, "captivated")):
            if _gap(known, figure, lures) <= CELL_FEET:
                return None
            commands, deed = self._approach(known, lures), f"walk to {lures[0].name}"
            button = "Follow"
        else:
            return None
        for command in commands if figure.can("walk") else [GetUp()]:
            if not self._table[type(command)].check(state, command):
                return Order(command, deed, button)
        return None

    def _withdrawal(self, state: State, way: Sequence[Position] = ()) -> Iterator[Command]:
        """Where the rules have one: to leave a melee, or lest one step be all that it may take."""
        is_step = self._rules.is_step(state, Move(tuple(way)))
        if is_step or self._rules.engaged_with(state, state.current()[0]):
            offers = (rule.offer for rule in self._table.values() if rule.role == "gait")
            for action in (each for offer in offers if offer for each in offer(state)):
                if action.name == "withdraw" and not action.on:
                    yield from action.commands()

    def _flight(self, state: State, feared: Sequence[Figure]) -> Iterator[Command]:
        (figure, _), paths = state.current(), self._possible_paths(state)
        gaps = {at: _gap(state, replace(figure, at=at), feared) for at in paths}
        now = _gap(state, figure, feared)
        further = [at for at in paths if gaps[at] > now]
        if further:
            yield from self._withdrawal(state)
        further.sort(key=lambda at: (-gaps[at], len(paths[at])))
        yield from (Move(paths[at]) for at in further)

    def _approach(self, state: State, lures: Sequence[Figure]) -> Iterator[Command]:
        figure, turn = state.current()
        way = space_of(state).way_towards(figure, turn.odd_diagonal, lures, DOOR_FEET)
        yield from _walks(way.steps)
        if way.door is not None:
            yield UseDoor(way.door)

    def _escape(self, state: State, way: Sequence[Position]) -> Iterator[Command]:
        (figure, turn), space = state.current(), space_of(state)
        yield Flee()
        if way and isinstance(space.stride(figure, way[0], turn.odd_diagonal), Refusal):
            for door in set(space.doors_beside(figure)) - state.open_doors:
                opened = space_of(replace(state, open_doors=state.open_doors | {door}))
                if not isinstance(opened.stride(figure, way[0], turn.odd_diagonal), Refusal):
                    yield UseDoor(door)
        elif way:
            yield from self._withdrawal(state, way)
            yield from _walks(way)


def _walks(steps: Sequence[Position]) -> Iterator[Move]:
    """The longest first."""
    return (Move(tuple(steps[:length])) for length in range(len(steps), 0, -1))


def _standing(figures: Sequence[Figure]) -> list[Figure]:
    return [figure for figure in figures if figure.is_standing]


def _shunned(state: State, figure: Figure, *conditions: Condition) -> list[Figure]:
    return _standing([other for each in conditions for other in sources(state, figure, each)])


def _gap(state: State, figure: Figure, others: Sequence[Figure]) -> Feet:
    return min(space_of(state).feet_between(figure, other) for other in others)


def _feared_in_sight(state: State, figure: Figure) -> list[Figure]:
    """The nearest first."""
    space, feared = space_of(state), _shunned(state, figure, "frightened")
    in_sight = (other for other in feared if space.cover(figure, other) != Cover.FULL)
    return sorted(in_sight, key=lambda other: space.feet_between(figure, other))


def _too_bold(state: State, command: Command) -> Refusal | None:
    """Even once it is cornered or out of sight, it goes no nearer to what it fears."""
    figure, _ = state.current()
    if not (feared := _shunned(state, figure, "frightened", "repelled")):
        return None
    if isinstance(command, Move) and command.path:
        there = replace(figure, at=command.path[-1])
        if _gap(state, there, feared) >= _gap(state, figure, feared):
            return None
    elif not isinstance(command, Charge):
        return None
    why = "frightened" if "frightened" in figure.conditions else "repelled"
    return Refusal("compelled", f"{figure.name} is {why}, and dares go no nearer.")


def way_out(state: State, figure: Figure) -> Sequence[Position] | None:
    """The shortest to the edge of the map, through any door that it could open."""
    if not figure.speed:
        return None
    doors = state.terrain.doors()
    unlocked = frozenset(key for key, door in doors.items() if not (door.locked or door.secret))
    space = space_of(replace(state, open_doors=state.open_doors | unlocked))
    if space.is_at_edge(figure):
        return ()
    ways = [
        path
        for at, paths in space.paths(figure, False, {}, limit=None).items()
        if space.is_at_edge(replace(figure, at=at)) and not space.occupants(figure, at)
        for path in paths
    ]
    return min(ways, key=lambda path: path.feet).steps if ways else None


def break_sides(state: State) -> Resolving[State]:
    """Once all that stand on a side have lost heart, no one need play out the chase."""
    routed = [f for f in state.fighting() if "routed" in f.conditions]
    if routed:
        steady = {f.side for f in state.fighting() if f.can_act and "routed" not in f.conditions}
        for figure in routed:
            if figure.side not in steady:
                escapes = figure.can_act and way_out(state, figure) is not None
                state = yield StatusChanged(figure.id, "fled" if escapes else "surrendered")
    return state
