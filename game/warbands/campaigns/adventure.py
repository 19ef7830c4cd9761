"""An adventure: a chain of battles, with what each one brings."""

from typing import Literal, TypeAlias

from game.battle.model.data import Data
from game.grid.cells import Cell

Rest: TypeAlias = Literal["none", "short", "full"]
OnDefeat: TypeAlias = Literal["try again", "go on"]


class Chapter(Data):
    """One battle. Its mat and its enemies are a scenario, which is kept beside it."""

    name: str
    deploy: tuple[Cell, ...]
    """Where the band stands."""
    story: str = ""
    victory: str = ""
    defeat: str = ""
    gold: int = 0
    items: tuple[str, ...] = ()
    experience: int = 0
    """For each character who lives through a victory."""
    rest: Rest = "short"
    """What follows it."""
    on_defeat: OnDefeat = "try again"


class Adventure(Data):
    name: str
    chapters: tuple[Chapter, ...]
    description: str = ""
    value: int | None = None
    """That of the band that it is written for."""
    gold: int = 0
    """The purse of a new band."""
    ending: str = ""
