"""A battle as it is set up, and the stock that scenarios draw on."""

from msgspec.structs import replace

from game.battle.data import Data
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
        return replace(self.setup, seed=seed)
