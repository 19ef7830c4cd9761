"""The types of damage that an attack or a power deals, for the traits that ask."""

import re
from collections.abc import Collection
from functools import lru_cache

from game.battle.model.plans import ENERGIES
from game.battle.model.powers import Power
from game.battle.model.stats import Attack, ExtraDamage

SHAPES = ("bludgeoning", "piercing", "slashing")
_GRADES = ("magic", "+2", "+3", "+4", "+5", "epic")
"""Each counts as those before it."""
QUALITIES = ("silver", "cold iron", "adamantine", *_GRADES, "good", "evil", "lawful", "chaotic")
WEAPON, AREA = "weapon", "area"
"""Types that nobody writes: they follow from what deals the damage."""

_SYNONYMS = {
    "electricity": "lightning", "electrical": "lightning", "blunt": "bludgeoning", "+1": "magic",
    "silvered": "silver", "magical": "magic", "weapons": WEAPON, "sound": "sonic",
}  # fmt: skip
_BY_NAME = {
    "bludgeoning": "club staff mace hammer maul flail sling cudgel fists? slam hoof hooves trunk "
    "boulder rock tail morningstar bite fangs jaws tentacle",
    "piercing": "dagger spear pike javelin lance bow rapier shortsword trident pick dart arrow "
    "bolt spike sting gore horns? morningstar halberd bite fangs jaws claws? talons?",
    "slashing": "axe (?<!short)(?<!short.)sword blade scimitar sabre falchion glaive halberd "
    "scythe sickle dagger whip bite fangs jaws claws? talons?",
    "silver": "silver(ed)?",
    "cold iron": "cold.iron",
    "adamantine": "adamantine",
    "magic": r"magic(al)? \+[1-9]",
    **{f"+{plus}": rf"\+{plus}" for plus in range(2, 6)},
    "epic": r"epic \+[6-9]",
    "good": r"\bholy",
    "evil": "unholy",
    "ghost touch": "ghost.touch",
    "fire": "torch flames? flaming fiery burning alchemist.s.fire",
    "acid": "acid",
}
_PATTERNS = {
    kind: re.compile(rf"(?i)({'|'.join(ends.split())})\b") for kind, ends in _BY_NAME.items()
}


def types_of(source: Attack | Power, counts_as: Collection[str] = ()) -> frozenset[str]:
    """An attack's extra damage is not counted.

    >>> from game.battle.model.dice import Dice
    >>> sorted(types_of(Attack("+1 silvered warhammer", 0, Dice((8,)))))
    ['bludgeoning', 'magic', 'silver', 'weapon']
    >>> sorted(types_of(Attack("torch", 0, Dice((3,)))))
    ['fire']
    """
    if isinstance(source, Power):
        return frozenset(filter(None, ("magic", source.kind, source.area and AREA)))
    return _weapon_types(source.name, source.types, source.extra, tuple(counts_as))


@lru_cache(maxsize=1024)
def _weapon_types(
    name: str, stated: tuple[str, ...], extras: tuple[ExtraDamage, ...], counts_as: tuple[str, ...]
) -> frozenset[str]:
    types = {type_named(word) for word in stated}
    if not types:
        types = {kind for kind, pattern in _PATTERNS.items() if pattern.search(name)}
        types -= {extra.type for extra in extras}
    types.update(counts_as)
    best = max((rank for rank, grade in enumerate(_GRADES, 1) if grade in types), default=0)
    types.update(_GRADES[:best])
    is_energy = types.isdisjoint(SHAPES) and not types.isdisjoint(ENERGIES)
    return frozenset(types if is_energy else types | {WEAPON})


def type_named(word: str) -> str:
    return _SYNONYMS.get(word, word)


def is_all(types: frozenset[str], kinds: Collection[str]) -> bool:
    """Whether a defence against these kinds meets it. Damage of two types needs both met.

    >>> is_all(frozenset({"piercing", "bludgeoning", "silver"}), ["piercing", "slashing"])
    False
    """
    if types.isdisjoint(kinds):
        return False
    if WEAPON in kinds and WEAPON in types:
        return all(each in kinds for each in types if each in ENERGIES)
    harms = [each for each in types if each in SHAPES or each in ENERGIES]
    return bool(harms) and all(each in kinds for each in harms)


def read_types(text: str, known: Collection[str], joined_by: str = "and|or") -> list[str]:
    """
    >>> read_types("Fire, cold and electricity", ENERGIES)
    ['fire', 'cold', 'lightning']
    """
    words = re.split(rf",|\b(?:{joined_by})\b", " ".join(text.casefold().split()))
    types = list(dict.fromkeys(type_named(word.strip()) for word in words if word.strip()))
    if not types:
        raise ValueError(f"name one or more of: {', '.join(known)}")
    if unknown := [each for each in types if each not in known]:
        raise ValueError(f"'{unknown[0]}' is not one of: {', '.join(known)}")
    return types


class Weakness:
    """What gets past a defence, as in "fire, acid" or "magic and silver". It may be nothing."""

    def __init__(self, text: str, known: Collection[str]) -> None:
        ways = re.split(r",|\bor\b", text.casefold().strip(" -–—"))
        self.ways = [read_types(way, known, "and") for way in ways if way.strip()]

    def __str__(self) -> str:
        return " or ".join(" and ".join(way) for way in self.ways) or "—"

    def is_met_by(self, types: frozenset[str]) -> bool:
        return any(types.issuperset(way) for way in self.ways)
