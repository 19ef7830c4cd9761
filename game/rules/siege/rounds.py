"""Passing the turn on, round after round."""

from msgspec.structs import replace

from game.battle.events import BattleEnded, RoundBegan, TurnAmended, TurnBegan, TurnLost, WatchSet
from game.battle.figure import Figure, FigureId
from game.battle.rule_set import Resolving, happen
from game.battle.state import State, Turn
from game.rules.common import effects, initiative, overrides
from game.rules.common.commands import EndTurn, HoldFor, RollInitiative
from game.rules.common.ending import outcome_of
from game.rules.common.overrides import GiveTurn, MoveInOrder
from game.rules.siege.dying import bleed
from game.rules.siege.house_rules import follow_house_rules
from game.rules.siege.pass_through_fire import lapses
from game.rules.siege.turn import new_turn


def begin(state: State, command: RollInitiative) -> Resolving[State]:
    state = yield from initiative.roll_order(state)
    return (yield from _turn_from(state, len(state.order)))


def end_turn(state: State, command: EndTurn) -> Resolving[State]:
    return (yield from _turn_from(state, initiative.slot_index(state, state.current()[0].id) + 1))


def hold(state: State, command: HoldFor) -> Resolving[State]:
    state = yield initiative.order_holding_for(state, command.ally)
    state = yield from effects.count_a_round(state, command.ally)
    return (yield from _begin_turn(state, command.ally))


def settle(before: State, state: State) -> Resolving[State]:
    """After any command: ends the battle if it is won, and the turn if its figure is down."""
    state = yield from follow_house_rules(before.house, state)
    for lapse in list(lapses(state)):
        state = yield lapse
    if state.turn is None:
        return state
    if outcome := outcome_of(before, state):
        return (yield from happen(BattleEnded(outcome)))
    if len(state.order) < len(state.figures):
        state = yield from initiative.seat_newcomers(state)
    figure, turn = state.current()
    if not figure.is_standing:
        return (yield from end_turn(state, EndTurn()))
    if before.turn is turn and (amended := _amended(before, state)) != turn:
        state = yield TurnAmended(amended)
    return state


def _amended(before: State, state: State) -> Turn:
    """A turn counts from here if it is yet to begin, or if the GM has put its figure elsewhere."""
    (figure, turn), (old, _) = state.current(), before.current()
    if not turn.is_fresh and (figure.at, figure.stats.size) == (old.at, old.stats.size):
        return turn
    fresh = new_turn(state, figure)
    return replace(turn, began_at=fresh.began_at, engaged_at_start=fresh.engaged_at_start)


def move_in_order(state: State, command: MoveInOrder) -> Resolving[State]:
    """The turn stays at its place in the order, so that no one still to act is passed over."""
    acting, turn = state.current()
    here = initiative.slot_index(state, acting.id)
    state = yield from overrides.move_in_order(state, command)
    put_off = command.figure == acting.id or (turn.is_fresh and command.before == acting.id)
    if put_off and initiative.slot_index(state, acting.id) > here:
        return (yield from _turn_from(state, here))
    return state


def give_turn(state: State, command: GiveTurn) -> Resolving[State]:
    state = yield from effects.count_a_round(state, command.figure)
    return (yield from _begin_turn(state, command.figure, given=True))


def _begin_turn(state: State, key: FigureId, *, given: bool = False) -> Resolving[State]:
    if state.figures[key].watch:
        state = yield WatchSet(key, None)
    return (yield from happen(TurnBegan(new_turn(state, state.figures[key]), given)))


def _turn_from(state: State, index: int) -> Resolving[State]:
    """Someone is always standing, or the battle would be over, so this finds a turn."""
    while True:
        if index == len(state.order):
            state = yield RoundBegan(state.round + 1)
            index = 0
        state = yield from effects.count_a_round(state, state.order[index].figure)
        figure = state.figures[state.order[index].figure]
        if state.round < state.order[index].from_round:
            pass
        elif figure.status == "dying":
            state = yield from bleed(state, figure)
        elif figure.is_standing and (why := _loses_turn(state, figure)):
            yield TurnLost(figure.id, why)
        elif figure.is_standing:
            return (yield from _begin_turn(state, figure.id))
        index += 1


def _loses_turn(state: State, figure: Figure) -> str | None:
    side = state.sides[state.side_index(figure.side)]
    if side.surprised and state.round <= state.house.surprise_rounds:
        return "surprised"
    # With everyone helpless the turn has to rest somewhere, or rounds would pass for ever.
    if not figure.can_act and any(other.can_act for other in state.figures.values()):
        return "stunned" if "stunned" in figure.conditions else "defenceless"
    return None
