"""Spells, breath weapons, poisons and the like, as data, and what they leave on a figure."""

import re
from typing import Literal, TypeAlias

from game.battle.model.conditions import Condition
from game.battle.model.data import Data
from game.battle.model.dice import Dice
from game.grid.cells import Feet

Attribute: TypeAlias = Literal["str", "dex", "con", "int", "wis", "cha"]
Kind: TypeAlias = Literal[
    "fire", "cold", "lightning", "acid", "poison", "sleep", "paralysis", "fear", "charm", "web"
]
"""What a figure can be immune to."""

CHARGING, DODGING, RUNNING, TOTAL_DEFENCE = _STANCES = (
    "charging", "dodging", "running", "in total defence",
)  # fmt: skip
"""Saves store effects by these names."""

_CONSUMABLES = re.compile(r"(?i)\b(potion|draught|elixir|philtre|flask|scroll|wand)s?\b")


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

    @property
    def is_stance(self) -> bool:
        """Its owner took it up on its own turn, until its next."""
        return self.rounds == 1 and self.name in _STANCES

    @property
    def is_harmful(self) -> bool:
        return bool(self.condition) or min(self.attack, self.damage, self.ac, self.saves) < 0


class Power(Data):
    name: str
    description: str = ""
    range: Feet = 0
    """To its target, or to a burst's centre. 0 is the user itself, and 5 is touch."""
    area: Literal["burst", "cone", "line"] | None = None
    size: Feet = 0
    """A burst's radius, or a cone's or line's length."""
    affects: Literal["enemies", "allies", "all"] = "all"
    save: Attribute | None = None
    on_save: Literal["half", "none"] = "none"
    damage: Dice | None = None
    healing: Dice | None = None
    effect: Effect | None = None
    duration: Dice | None = None
    """In rounds."""
    highest_level: int | None = None
    """Anyone above this level is immune."""
    uses: int | None = None
    """Between rests. None is at will."""
    level: int | None = None
    """What saves are made against, if not its user's level."""
    kind: Kind | None = None
    consumable: bool | None = None
    """No rest brings its uses back. With None, its name tells."""
    provokes: bool | None = None
    """Under d20, using it provokes attacks of opportunity. With None, its name tells."""

    @property
    def is_consumable(self) -> bool:
        return bool(_CONSUMABLES.search(self.name)) if self.consumable is None else self.consumable

    @property
    def is_harmful(self) -> bool:
        return bool(self.damage or (self.effect and self.effect.is_harmful))
