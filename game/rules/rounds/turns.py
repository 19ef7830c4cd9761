"""Passing the turn on, round after round, under any rule set."""

from abc import ABC, abstractmethod

from msgspec.structs import replace

from game.battle.model.conditions import CONDITIONS, FORBIDDING
from game.battle.model.events import BattleEnded, RoundBegan, TurnAmended, TurnBegan, TurnLost
from game.battle.model.figure import Figure, FigureId
from game.battle.model.state import State, Turn
from game.battle.protocols.rule_set import Resolving, happen
from game.rules.combat import aftereffects, effects, height, lingering
from game.rules.combat.powers import PowerRules
from game.rules.commands import EndTurn, HoldFor, RollInitiative
from game.rules.rounds import arrivals, groups, initiative, objectives, reordering
from game.rules.rounds.ending import outcome_of
from game.rules.rounds.reordering import GiveTurn, MoveInOrder
from game.rules.rulebook import Rule, rule
from game.rules.traits import moments


class Rounds(ABC):
    """A rule set fills in the abstract methods, enters `rules()` in its table, and ends each
    command with `settle`.
    """

    mechanics: PowerRules

    @abstractmethod
    def new_turn(self, state: State, figure: Figure) -> Turn: ...

    @abstractmethod
    def dex_modifier(self, state: State, figure: Figure) -> int: ...

    @abstractmethod
    def at_its_place(self, state: State, figure: Figure) -> Resolving[State]:
        """What happens when a figure's count comes up, whether or not it can act."""

    @abstractmethod
    def before_its_turn(self, state: State, figure: Figure) -> Resolving[State]:
        """Ends what lasts until a figure's next turn."""

    @abstractmethod
    def after_a_command(self, before: State, state: State) -> Resolving[State]:
        """Tidies up, before anyone asks whether the battle or the turn is over."""

    def rules(self) -> tuple[Rule, ...]:
        return (
            rule(RollInitiative, initiative.check_roll, self.begin, needs_turn=False),
            rule(EndTurn, None, self.end_turn),
            rule(HoldFor, initiative.check_hold, self.hold),
            rule(MoveInOrder, reordering.check_move_in_order, self.move_in_order),
            rule(GiveTurn, reordering.check_give_turn, self.give_turn),
        )

    def begin(self, state: State, command: RollInitiative) -> Resolving[State]:
        for event in groups.opening(state, command):
            state = yield event
        state = yield from initiative.roll_order(state, self.dex_modifier)
        return (yield from self.turn_from(state, len(state.order)))

    def end_turn(self, state: State, command: EndTurn) -> Resolving[State]:
        state = yield from moments.ending_turn(self.mechanics, state)
        here = initiative.slot_index(state, state.current()[0].id)
        return (yield from self.turn_from(state, here + 1))

    def hold(self, state: State, command: HoldFor) -> Resolving[State]:
        state = yield initiative.order_holding_for(state, command.ally)
        state = yield from effects.count_a_round(state, command.ally)
        return (yield from self.begin_turn(state, command.ally))

    def move_in_order(self, state: State, command: MoveInOrder) -> Resolving[State]:
        """The turn stays at its place in the order, so that no one still to act is passed over."""
        acting, turn = state.current()
        here = initiative.slot_index(state, acting.id)
        state = yield from reordering.move_in_order(state, command)
        put_off = command.figure == acting.id or (turn.is_fresh and command.before == acting.id)
        if put_off and initiative.slot_index(state, acting.id) > here:
            return (yield from self.turn_from(state, here))
        return state

    def give_turn(self, state: State, command: GiveTurn) -> Resolving[State]:
        state = yield from effects.count_a_round(state, command.figure)
        return (yield from self.begin_turn(state, command.figure, given=True))

    def settle(self, before: State, state: State) -> Resolving[State]:
        """After any command: ends the battle if it is won, and the turn if its figure is down."""
        state = yield from self.after_a_command(before, state)
        if state.turn is None:
            return state
        if outcome := outcome_of(before, state) or objectives.won_by_slaying(state):
            return (yield from happen(BattleEnded(outcome)))
        if objectives.leaderless(state):
            state = yield from objectives.rout(state)
            state = yield from self.after_a_command(state, state)
        if len(state.order) < len(state.figures):
            state = yield from initiative.seat_newcomers(state, self.dex_modifier, state.round + 1)
        figure, turn = state.current()
        if not figure.is_standing:
            return (yield from self.end_turn(state, EndTurn()))
        if before.turn is turn and (amended := self._amended(before, state)) != turn:
            state = yield TurnAmended(amended)
        return state

    def begin_turn(self, state: State, key: FigureId, *, given: bool = False) -> Resolving[State]:
        state = yield from self.before_its_turn(state, state.figures[key])
        for event in height.setting_out(state, state.figures[key]):
            state = yield event
        return (yield from happen(TurnBegan(self.new_turn(state, state.figures[key]), given)))

    def turn_from(self, state: State, index: int) -> Resolving[State]:
        """Gives the turn to the first who can take it from here on, unless the battle ends."""
        while True:
            while index == len(state.order):
                state, index = (yield from self._next_round(state)), 0
                if state.outcome:
                    return state
            slot = state.order[index]
            state = yield from effects.count_a_round(state, slot.figure)
            if state.round >= slot.from_round:
                state = yield from lingering.at_count(self.mechanics, state, slot.figure)
                state = yield from aftereffects.starting_turn(self.mechanics, state, slot.figure)
                state = yield from moments.starting_turn(self.mechanics, state, slot.figure)
                state = yield from self.at_its_place(state, state.figures[slot.figure])
                figure = state.figures[slot.figure]
                if figure.is_standing and (why := _loses_turn(state, figure)):
                    yield TurnLost(figure.id, why)
                elif figure.is_standing:
                    return (yield from self.begin_turn(state, figure.id))
            index += 1

    def _next_round(self, before: State) -> Resolving[State]:
        state = before
        if state.round:
            state = yield from objectives.score_the_round(state)
            if outcome := objectives.outcome_of_the_round(state):
                return (yield from happen(BattleEnded(outcome)))
        state = yield RoundBegan(state.round + 1)
        state = yield from arrivals.arrive_on_time(state)
        state = yield from self.after_a_command(state, state)
        # Those that a side was waiting for may have found no room.
        if outcome := outcome_of(before, state):
            return (yield from happen(BattleEnded(outcome)))
        return (yield from initiative.order_the_round(state, self.dex_modifier))

    def _amended(self, before: State, state: State) -> Turn:
        """A turn counts from here if it is yet to begin, or if the GM has moved its figure."""
        (figure, turn), (old, _) = state.current(), before.current()
        if not turn.is_fresh and (figure.at, figure.stats.size) == (old.at, old.stats.size):
            return turn
        fresh = self.new_turn(state, figure)
        return replace(turn, began_at=fresh.began_at, engaged_at_start=fresh.engaged_at_start)


def _loses_turn(state: State, figure: Figure) -> str | None:
    if state.is_surprised(figure.side):
        return "surprised"
    # With everyone helpless the turn has to rest somewhere, or rounds would pass for ever.
    if not figure.can_act and any(other.can_act for other in state.fighting()):
        return next(name for name in CONDITIONS if name in figure.conditions & FORBIDDING["act"])
    return None
