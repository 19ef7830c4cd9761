"""What lasts on a figure: a condition, a bonus or a stance, for some rounds."""

from game.battle.model.conditions import Condition
from game.battle.model.data import Data

CHARGING, DODGING, RUNNING, TOTAL_DEFENCE = _STANCES = (
    "charging", "dodging", "running", "in total defence",
)  # fmt: skip
"""Saves store effects by these names."""


class Effect(Data):
    """A condition or a bonus that lasts. A figure has one of each name at most."""

    name: str
    """As in "Orc 2 is asleep"."""
    condition: Condition | None = None
    attack: int = 0
    damage: int = 0
    ac: int = 0
    saves: int = 0
    ends_on_damage: bool = False
    rounds: int | None = None
    """How many are left. None lasts until the GM ends it."""
    clock: int | None = None
    """The figure whose turn counts a round off: whoever caused it."""
    since: int = 0
    """The round that `rounds` counts from. Before initiative, that is the first."""
    against: tuple[int, ...] = ()
    """The attackers that a dodge has been spent on."""
    source: int | None = None
    """The figure that it is about, where that matters: whom it fears, or who holds it."""

    @property
    def is_stance(self) -> bool:
        """Its owner took it up on its own turn, until its next."""
        return self.rounds == 1 and self.name in _STANCES

    @property
    def is_harmful(self) -> bool:
        return bool(self.condition) or min(self.attack, self.damage, self.ac, self.saves) < 0
