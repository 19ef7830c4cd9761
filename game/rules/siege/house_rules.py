"""What follows when the house rules change in the middle of a battle."""

from game.battle.model.events import RushSet, WatchSet
from game.battle.model.house_rules import HouseRules
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving
from game.rules.siege.dying import feel_wounds, status_by_wounds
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
