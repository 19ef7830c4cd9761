"""What the siege rules add to the passing of turns."""

from game.battle.model.events import RushSet, WatchSet
from game.battle.model.figure import Figure
from game.battle.model.house_rules import HouseRules
from game.battle.model.state import State, Turn
from game.battle.protocols.rule_set import Resolving
from game.rules.rounds.turns import Rounds
from game.rules.siege.dying import bleed, feel_wounds, status_by_wounds
from game.rules.siege.pass_through_fire import lapses
from game.rules.siege.powers import POWER_RULES
from game.rules.siege.turn import new_turn
from game.rules.spaces.registry import space_of


def follow_house_rules(old: HouseRules, state: State) -> Resolving[State]:
    """A status that came from wounds moves with the thresholds. One that the GM gave stays."""
    if old is state.house:
        return state
    for figure in list(state.figures.values()):
        if figure.watch and not state.house.pass_through_fire:
            state = yield WatchSet(figure.id, None)
        if figure.status != status_by_wounds(old, figure):
            continue
        # The dead may have been walled over since they fell.
        if figure.is_living or not space_of(state).room_for(figure, figure.at):
            state = yield from feel_wounds(state, figure.id)
    if state.turn and state.turn.rush == "trying" and not state.house.rushing:
        state = yield RushSet(None)
    return state


class _SiegeRounds(Rounds):
    mechanics = POWER_RULES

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
