"""Stat blocks: what a character sheet or a bestiary says about a figure."""

from functools import cached_property
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, json
from msgspec.structs import replace

from game.battle.model.data import Data
from game.battle.model.dice import Dice
from game.battle.model.powers import Attribute as Attribute
from game.battle.model.powers import Kind, Power
from game.grid.cells import CELL_FEET, Feet
from game.grid.footprints import TINY, Size, span

# What a stored stat block is held to. Each is wider than anything that can be typed.
_Times: TypeAlias = Annotated[int, Meta(ge=1, le=100)]
_Level: TypeAlias = Annotated[int, Meta(ge=0, le=1000)]
_Rating: TypeAlias = Annotated[str, Meta(pattern=r"^[0-9]{1,4}(/[1-9][0-9]{0,14})?$")]

NO_SCORE = 0
"""In place of an ability that a creature lacks, such as a skeleton's Con."""

Loading: TypeAlias = Literal["free", "move", "full-round"]
CreatureType: TypeAlias = Literal[
    "aberration", "animal", "construct", "dragon", "elemental", "fey", "giant", "humanoid",
    "magical beast", "monstrous humanoid", "ooze", "outsider", "plant", "undead", "vermin",
]  # fmt: skip

_NO_MIND: tuple[Kind, ...] = ("fear", "charm", "mind-affecting")
_NO_ORGANS: tuple[Kind, ...] = ("sleep", "poison", "paralysis", "stunning")
_NO_LIFE: tuple[Kind, ...] = ("disease", "death", "energy drain", "ability damage")
_IMMUNE_BY_TYPE: dict[CreatureType | None, tuple[Kind, ...]] = {
    **dict.fromkeys(("construct", "undead"), (*_NO_ORGANS, *_NO_MIND, *_NO_LIFE)),
    "ooze": (*_NO_ORGANS, *_NO_MIND, "polymorph", "gaze", "illusion"),
    "plant": (*_NO_ORGANS, *_NO_MIND, "polymorph"),
    "elemental": _NO_ORGANS,
    "dragon": ("sleep", "paralysis"),
    "vermin": _NO_MIND,
}


class ExtraDamage(Data):
    """Damage on top of an attack's own, as in "plus 1d6 fire". A critical does not multiply it."""

    dice: Dice
    type: str = ""


class Attack(Data):
    name: str
    bonus: int
    damage: Dice
    range: Feet | None = None
    """The end of short range. An attack with none is a melee attack."""
    reach: Feet = CELL_FEET
    thrown: bool = False
    count: _Times = 1
    """How many times a round it may be made."""
    routine: str = ""
    """Attacks with the same routine may all be made in one round, like claws and a bite."""
    called: bool = False
    """The player keeps the sheet and calls out totals. The numbers here serve computer rolls."""
    power: Power | None = None
    """What else a hit does, such as poison."""
    threat: int = 20
    """Under d20, the least natural roll that may be a critical hit."""
    critical: _Times = 2
    """How many times a critical hit rolls its damage."""
    natural: bool = False
    """Claws or a bite, which a high base attack bonus does not repeat."""
    load: Loading | None = None
    """Under d20, the action that loads it. With None, its name tells."""
    reach_weapon: bool | None = None
    """Under d20, it cannot strike at half its reach or less. With None, size tells."""
    unarmed: bool = False
    """Under d20 it threatens no one, and provokes an armed target."""
    types: tuple[str, ...] = ()
    """Of its damage, such as "piercing" or "silver". With none, its name tells."""
    extra: tuple[ExtraDamage, ...] = ()
    touch: bool = False
    """Armour is no help against it."""

    @property
    def is_ranged(self) -> bool:
        return self.range is not None


CALLED_ATTACKS = (
    Attack("melee attack", 0, Dice((6,)), called=True),
    Attack("ranged attack", 0, Dice((6,)), range=60, called=True),
)
"""The attacks of a character who is no more than a name, an AC and hit points."""


class D20Stats(Data):
    """What only the d20 rules ask for. The saves include the ability modifiers."""

    base_attack: int
    fortitude: int
    reflex: int
    will: int


class Reminder(Data):
    """An ability that the referee does not apply, in the words of the GM's book."""

    name: str
    text: str = ""
    quiet: bool = False
    """It has no bearing on a fight, so it is on the card but never comes up."""


class Origin(Data, eq=False):
    """The unit that a stat block was worked out from, which gives its numbers under other rules.

    No rule reads it, so it takes no part in comparing stat blocks.
    """

    json: str = ""
    """The unit, the rule set and any house rules. Empty for a stat block that was typed in."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Origin)

    def __ne__(self, other: object) -> bool:
        return not self == other


LEAST_CROP = 15


class Crop(Data):
    """The circle that a token shows of its picture. The usual one keeps a portrait's head."""

    x: Annotated[int, Meta(ge=0, le=100)] = 50
    y: Annotated[int, Meta(ge=0, le=100)] = 0
    """Its middle, in percent of the width and height. It is moved in until it fits."""
    size: Annotated[int, Meta(ge=LEAST_CROP, le=100)] = 100
    """In percent of the shorter side."""


class StatBlock(Data, dict=True):
    name: str
    hp: int
    ac: int
    attacks: tuple[Attack, ...] = ()
    speed: Feet = 30
    initiative: int | None = None
    """None stands for the Dex modifier."""
    size: Size = "medium"
    level: _Level = 1
    cr: _Rating | None = None
    """A monster's challenge rating, such as "2" or "1/3". A character has none."""
    abilities: dict[Attribute, int] = {}  # noqa: RUF012  (msgspec copies it)
    primes: tuple[Attribute, ...] = ()
    semi_primes: tuple[Attribute, ...] = ()
    points: int | None = None
    wealth: int | None = None
    emblem: str = ""
    picture: str = ""
    """The key of the user's own token picture among the battle's pictures."""
    powers: tuple[Power, ...] = ()
    immune: tuple[Kind, ...] = ()
    d20: D20Stats | None = None
    """With None, they are worked out from the level and abilities."""
    custom: bool = False
    """Some of its numbers were typed over, and do not follow from how it was built."""
    gear: tuple[str, ...] = ()
    type: CreatureType | None = None
    most_dex: int | None = None
    """The most of its Dex bonus that its armour lets into its AC."""
    heavy_armour: bool = False
    traits: dict[str, str] = {}  # noqa: RUF012
    """What the entry says for each, by its key in `game.rules.traits`."""
    fly: Feet = 0
    swim: Feet = 0
    climb: Feet = 0
    burrow: Feet = 0
    touch_ac: int | None = None
    grapple: int | None = None
    """With None, these two are worked out from its abilities and size."""
    reminders: tuple[Reminder, ...] = ()
    notes: str = ""
    """For the GM alone."""
    check_bonuses: dict[Attribute, int] = {}  # noqa: RUF012
    """Under siege, added to checks and saves with an attribute."""
    origin: Origin = Origin()
    crop: Crop = Crop()

    @property
    def is_monster(self) -> bool:
        return self.cr is not None

    @cached_property
    def reach(self) -> Feet:
        """How far its longest melee attack reaches: 0 with none."""
        return max((self.reach_of(a) for a in self.attacks if a.range is None), default=0)

    def reach_of(self, attack: Attack) -> Feet:
        """A tiny figure strikes only in its own cell, unless the attack is given a long reach."""
        is_short = attack.reach <= CELL_FEET and not attack.reach_weapon
        return 0 if self._is_tiny and is_short else attack.reach

    @property
    def _is_tiny(self) -> bool:
        """Or is a swarm of the tiny, however much ground it covers."""
        return self.size in TINY or "swarm" in self.traits

    @cached_property
    def fingerprint(self) -> bytes:
        """A key for caches, which is the same for those that differ only in name and origin."""
        return json.encode(replace(self, name="", origin=Origin()))

    @cached_property
    def has_melee(self) -> bool:
        return any(attack.range is None for attack in self.attacks)

    @cached_property
    def shares_cells(self) -> bool:
        """It may enter and stop in anyone's cell, as one with no reach must to attack."""
        return self._is_tiny or any(not (a.reach or a.range) for a in self.attacks)

    @cached_property
    def immunities(self) -> tuple[Kind, ...]:
        return tuple(dict.fromkeys((*self.immune, *_IMMUNE_BY_TYPE.get(self.type, ()))))

    @cached_property
    def has_shot(self) -> bool:
        return any(attack.range for attack in self.attacks)

    @cached_property
    def spread(self) -> int:
        """The most steps from its own cell to any that it stands on or can strike in melee."""
        return span(self.size) - 1 + self.reach // CELL_FEET

    @property
    def top_speed(self) -> Feet:
        """On foot or on the wing."""
        return max(self.speed, self.fly)

    def score(self, attribute: Attribute) -> int:
        """One that is left out or lacking counts as 10, which gives no modifier."""
        return self.abilities.get(attribute) or 10
