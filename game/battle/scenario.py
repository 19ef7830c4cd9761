"""A battle as it is set up, and the stock that scenarios draw on."""

from msgspec.structs import replace

from game.battle.data import Data
from game.battle.numbering import numbered
from game.battle.state import State
from game.battle.stats import StatBlock


class Catalogue(Data):
    units: dict[str, StatBlock]
    """The bestiary, by the key that a scenario's `unit` names."""


class Scenario(Data):
    name: str
    setup: State
    """The mat before initiative is rolled."""
    description: str = ""

    def first_state(self, seed: int) -> State:
        return replace(with_party_chosen(self.setup), seed=seed)


def with_party_chosen(state: State) -> State:
    """Unless a scenario names the players' side, it is the first that is not all monsters."""
    if state.players is not None:
        return state
    manned = {figure.side for figure in state.figures.values()}
    monsters = manned - {f.side for f in state.figures.values() if not f.stats.is_monster}
    side = next((side.name for side in state.sides if side.name not in monsters), "")
    return state if side == (state.party or "") else replace(state, players=side)


def with_arrivals_standing(state: State) -> State:
    """For laying a scenario out, where those who come later have their places like the rest."""
    due = (figure for figure in state.figures.values() if figure.is_due)
    return state.with_figures(replace(figure, status="standing") for figure in due)


def with_arrivals_waiting(state: State) -> State:
    """The reverse, numbered afresh so that no gap betrays them."""
    figures = list(state.figures.values())
    if not any(figure.arrives for figure in figures):
        return state
    return state.with_figures(
        numbered([replace(f, status="removed") if f.arrives else f for f in figures])
    )
