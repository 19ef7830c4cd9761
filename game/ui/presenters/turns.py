"""The presenter of each rule set's turns."""

from game.battle.model.state import State
from game.ui.presenters.d20.turn import D20Turn
from game.ui.presenters.siege.turn import SiegeTurn
from game.ui.presenters.turn import TurnPresenter

TURNS: dict[str, TurnPresenter] = {"siege": SiegeTurn(), "d20": D20Turn()}


def turn_presenter(state: State) -> TurnPresenter:
    return TURNS[state.rules]
