"""The presenter of each kind of map."""

from collections.abc import Callable

from game.battle.model.state import State
from game.ui.presenters.grid import GridPresenter
from game.ui.presenters.space import SpacePresenter
from game.ui.presenters.zones import ZonePresenter

SPACES: dict[str, Callable[[State], SpacePresenter]] = {
    "grid": GridPresenter,
    "zones": ZonePresenter,
}


def space_presenter(state: State) -> SpacePresenter:
    return SPACES[state.space](state)
