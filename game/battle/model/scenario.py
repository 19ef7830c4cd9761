"""A battle as it is set up, and the stock that scenarios draw on."""

from msgspec.structs import replace

from game.battle.model.data import Data
from game.battle.model.numbering import numbered
from game.battle.model.state import State
from game.battle.model.stats import StatBlock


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
    """Unless a scenario names the players' side, it is the first that may be a party."""
    if state.players is not None:
        return state
    side = next((side.name for side in state.sides if _may_be_party(state, side.name)), "")
    return state if side == (state.party or "") else replace(state, players=side)


def _may_be_party(state: State, side: str) -> bool:
    """A party may have pets, and a lair a villain. With no one to fight, one monster is a lair."""
    own = [figure for figure in state.figures.values() if figure.side == side]
    monsters = sum(figure.stats.is_monster for figure in own)
    return not monsters or (len(own) < len(state.figures) and 2 * monsters <= len(own))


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
