"""Passing the turn on, round after round."""

from game.battle.events import BattleEnded, RoundBegan, RulingSet, TurnBegan, TurnLost
from game.battle.figure import Figure
from game.battle.rule_set import Resolving, happen
from game.battle.state import State
from game.rules.common import initiative
from game.rules.common.commands import EndTurn, HoldFor, RollInitiative
from game.rules.common.ending import outcome_of
from game.rules.common.overrides import GiveTurn
from game.rules.siege.dying import bleed
from game.rules.siege.turn import new_turn


def begin(state: State, command: RollInitiative) -> Resolving[State]:
    state = yield from initiative.roll_order(state)
    return (yield from _turn_from(state, len(state.order)))


def end_turn(state: State, command: EndTurn) -> Resolving[State]:
    return (yield from _turn_from(state, initiative.slot_index(state, state.current()[0].id) + 1))


def hold(state: State, command: HoldFor) -> Resolving[State]:
    state = yield initiative.order_holding_for(state, command.ally)
    return (yield from happen(TurnBegan(new_turn(state, state.figures[command.ally]))))


def settle(before: State, state: State) -> Resolving[State]:
    """After any command: ends the battle if it is won, and the turn if its figure is down."""
    if state.turn is None:
        return state
    if outcome := outcome_of(before, state):
        return (yield from happen(BattleEnded(outcome)))
    if len(state.order) < len(state.figures):
        state = yield from initiative.seat_newcomers(state)
    figure, turn = state.current()
    if not figure.is_standing:
        return (yield from end_turn(state, EndTurn()))
    # What the GM changes before a turn has begun changes whom it begins engaged with.
    same_turn = before.turn is turn and turn.is_fresh
    if same_turn and (fresh := new_turn(state, figure)) != turn:
        ruling = state.ruling
        state = yield TurnBegan(fresh)
        if ruling != state.ruling:
            state = yield RulingSet(ruling)
    return state


def give_turn(state: State, command: GiveTurn) -> Resolving[State]:
    turn = new_turn(state, state.figures[command.figure])
    return (yield from happen(TurnBegan(turn, given=True)))


def _turn_from(state: State, index: int) -> Resolving[State]:
    """Someone is always standing, or the battle would be over, so this finds a turn."""
    while True:
        if index == len(state.order):
            state = yield RoundBegan(state.round + 1)
            index = 0
        figure = state.figures[state.order[index].figure]
        if state.round < state.order[index].from_round:
            pass
        elif figure.status == "dying":
            state = yield from bleed(state, figure)
        elif figure.is_standing and (why := _loses_turn(state, figure)):
            yield TurnLost(figure.id, why)
        elif figure.is_standing:
            return (yield from happen(TurnBegan(new_turn(state, figure))))
        index += 1


def _loses_turn(state: State, figure: Figure) -> str | None:
    side = state.sides[state.side_index(figure.side)]
    if side.surprised and state.round <= state.house.surprise_rounds:
        return "surprised"
    # With everyone helpless the turn has to rest somewhere, or rounds would pass for ever.
    if not figure.can_act and any(other.can_act for other in state.figures.values()):
        return "stunned" if "stunned" in figure.conditions else "defenceless"
    return None
