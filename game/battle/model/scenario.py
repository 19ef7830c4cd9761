"""A battle as it is set up, and the stock that scenarios draw on."""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from game.battle.model.data import Data
from game.battle.model.numbering import numbered
from game.battle.model.state import State
from game.battle.model.stats import StatBlock

PARTY_NAMES = ("heroes", "party", "players")


class Catalogue(Data):
    units: Mapping[str, StatBlock]
    """The bestiary, by the key that a scenario's `unit` names."""


class Scenario(Data):
    name: str
    setup: State
    """The mat before initiative is rolled."""
    description: str = ""

    def first_state(self, seed: int) -> State:
        return replace(with_party_chosen(self.setup), seed=seed)


def with_party_chosen(state: State) -> State:
    """Unless a scenario names the players' side, it is the evident one, or else there is none."""
    if state.players is not None:
        return state
    side = _evident_party(state)
    return state if side == (state.party or "") else replace(state, players=side)


def _evident_party(state: State) -> str:
    """A villain with an ogre looks like a ranger with a wolf, and a wrong guess shows secrets."""
    monsters = Counter(f.side for f in state.figures.values() if f.stats.is_monster)
    characters = Counter(f.side for f in state.figures.values() if not f.stats.is_monster)
    possible = [s.name for s in state.sides if characters[s.name] or not monsters[s.name]]
    if named := [name for name in possible if name.casefold() in PARTY_NAMES]:
        return named[0]
    if not possible:
        return ""
    first = possible[0]
    faces_only_monsters = len(possible) == 1 < len(state.sides)
    has_pets = faces_only_monsters and characters[first] > monsters[first]
    return first if has_pets or not monsters[first] else ""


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
