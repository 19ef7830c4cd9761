"""How a rule set turns a character's abilities, training and gear into numbers."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from game.battle.model.house_rules import HouseRules
from game.battle.model.powers import Attribute
from game.battle.model.stats import Attack, StatBlock


class Training(NamedTuple):
    """What an archetype and its gear give, of which each rule set uses a part."""

    base_attack: int
    good_saves: tuple[str, ...]
    save_bonuses: Mapping[str, int]
    lent_primes: tuple[Attribute, ...]
    attacks_twice: bool
    most_dex: int | None
    """None unless its armour holds its Dex bonus back."""
    heavy_armour: bool


class CharacterRules(Protocol):
    own_keys: tuple[str, ...]
    """The keys of a stat block that count only under this rule set."""

    def modifier(self, house: HouseRules, score: int) -> int: ...

    def strength_damage(self, attack: Attack, strength: int, two_handed: bool) -> int:
        """What a Strength modifier adds to the weapon's damage."""

    def trained(self, stats: StatBlock, training: Training) -> StatBlock: ...

    def own_numbers(self, stats: StatBlock) -> dict[str, int]:
        """By `own_keys`, worked out where the stat block gives none."""

    def with_numbers(self, stats: StatBlock, numbers: Mapping[str, int]) -> StatBlock: ...
