"""The stock that bands are built from. Every key is a folded name, such as "chain-mail"."""

from fractions import Fraction
from typing import Literal, TypeAlias

from game.battle.model.data import Data
from game.battle.model.powers import Attribute, Kind, Power
from game.battle.model.scenario import Catalogue
from game.battle.model.stats import Attack
from game.grid.cells import Feet
from game.rules.rule_sets import RULE_SETS

RULES = tuple(RULE_SETS)

Save: TypeAlias = Literal["fortitude", "reflex", "will"]
Proficiency: TypeAlias = Literal["none", "light", "medium", "heavy"]
"""In rising order: what an archetype has, and what a weapon or armour needs."""
Slot: TypeAlias = Literal[
    "weapon", "armour", "shield", "head", "neck", "cloak", "hands", "belt", "feet", "ring", "pack"
]


class Item(Data):
    name: str
    slot: Slot
    price: int
    """In gold."""
    description: str = ""
    magic: bool = False
    training: Proficiency = "none"
    attacks: tuple[Attack, ...] = ()
    """A weapon's, with its own bonuses and none of its wielder's."""
    grip: Literal["light", "one hand", "two hands"] = "one hand"
    attack: int = 0
    damage: int = 0
    """This and `attack` add to every attack of its owner's."""
    ac: int = 0
    most_dex: int | None = None
    """The most that Dex may add to AC with it on."""
    speed: Feet = 0
    initiative: int = 0
    abilities: dict[Attribute, int] = {}  # noqa: RUF012  (msgspec copies it)
    saves: dict[Save, int] = {}  # noqa: RUF012
    """Under d20."""
    primes: tuple[Attribute, ...] = ()
    """Under siege, where it is the grade of an attribute that makes a save easier."""
    powers: tuple[Power, ...] = ()
    immune: tuple[Kind, ...] = ()


class Teaching(Data):
    power: Power
    level: int
    """The first at which it may be chosen."""


class TraitGain(Data):
    """A trait that an archetype has from a level on. A later one with its key takes its place."""

    level: int
    key: str
    text: str = "yes"
    rules: str | None = None
    """The only rule set that it counts under."""


class Archetype(Data):
    name: str
    description: str
    emblem: str
    hit_die: int
    attack: dict[str, Fraction]
    """The attack bonus gained with each level, by rule set."""
    good_saves: tuple[Save, ...]
    priorities: tuple[Attribute, ...]
    """All six, with the one that it needs most first."""
    weapons: Proficiency
    armour: Proficiency
    kit: tuple[str, ...]
    """The gear that a new one starts with."""
    speed: Feet
    initiative: int
    damage_every: int | None
    """It does 1 more damage for every so many levels."""
    second_attack: int | None
    """The level from which it attacks twice a round under siege."""
    powers: dict[str, Teaching]
    first_powers: int
    power_every: int
    """It may choose one more power for every so many levels past the first."""
    gifts: tuple[Teaching, ...] = ()
    """Powers that it has without choosing them."""
    traits: tuple[TraitGain, ...] = ()


class Armoury(Data):
    catalogues: dict[str, Catalogue]
    """The bestiary under each rule set."""
    archetypes: dict[str, Archetype]
    gear: dict[str, Item]
    powers: dict[str, Power]
    pictures: dict[str, bytes] = {}  # noqa: RUF012
    """The token pictures of the user's own creatures, by `StatBlock.picture`."""
