"""What the siege rules add to the passing of turns."""

from game.battle.model.events import WatchSet
from game.battle.model.figure import Figure
from game.battle.model.state import State, Turn
from game.battle.protocols.rule_set import Resolving
from game.rules.rounds.turns import Rounds
from game.rules.siege.dying import bleed
from game.rules.siege.house_rules import follow_house_rules
from game.rules.siege.pass_through_fire import lapses
from game.rules.siege.turn import new_turn


class _SiegeRounds(Rounds):
    def new_turn(self, state: State, figure: Figure) -> Turn:
        return new_turn(state, figure)

    def dex_modifier(self, state: State, figure: Figure) -> int:
        return state.house.attribute_modifier(figure.stats.score("dex"))

    def at_its_place(self, state: State, figure: Figure) -> Resolving[State]:
        if figure.status == "dying":
            state = yield from bleed(state, figure)
        return state

    def before_its_turn(self, state: State, figure: Figure) -> Resolving[State]:
        if figure.watch:
            state = yield WatchSet(figure.id, None)
        return state

    def after_a_command(self, before: State, state: State) -> Resolving[State]:
        state = yield from follow_house_rules(before.house, state)
        for lapse in list(lapses(state)):
            state = yield lapse
        return state


ROUNDS = _SiegeRounds()
