"""Spells, breath weapons, poisons and the like, as data."""

import re
from typing import Literal, TypeAlias

from game.battle.model.data import Data
from game.battle.model.dice import Dice
from game.battle.model.effects import Effect
from game.grid.cells import Feet

Attribute: TypeAlias = Literal["str", "dex", "con", "int", "wis", "cha"]
Kind: TypeAlias = Literal[
    "fire", "cold", "lightning", "acid", "poison", "sleep", "paralysis", "fear", "charm", "web"
]
"""What a figure can be immune to."""

_CONSUMABLES = re.compile(r"(?i)\b(potion|draught|elixir|philtre|flask|scroll|wand)s?\b")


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
