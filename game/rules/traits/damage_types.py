"""The types of damage that an attack or a power deals, for the traits that ask."""

import re

from game.battle.model.powers import Power
from game.battle.model.stats import Attack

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
}
_PATTERNS = {
    kind: re.compile(rf"(?i)({'|'.join(ends.split())})\b") for kind, ends in _BY_NAME.items()
}


def types_of(source: Attack | Power) -> frozenset[str]:
    """
    >>> from game.battle.model.dice import Dice
    >>> sorted(types_of(Attack("+1 silvered warhammer", 0, Dice((8,)))))
    ['bludgeoning', 'magic', 'silver']
    """
    if isinstance(source, Power):
        return frozenset([source.kind] if source.kind else [])
    named = (kind for kind, pattern in _PATTERNS.items() if pattern.search(source.name))
    return frozenset(source.types or named)
