"""The traits, by their keys in a file."""

from functools import lru_cache

from game.battle.model.stats import StatBlock
from game.rules.traits.damage_reduction import DamageReduction
from game.rules.traits.trait import Trait

_ALL: tuple[type[Trait], ...] = (DamageReduction,)

TRAITS = {trait.key: trait for trait in _ALL}


def traits_of(stats: StatBlock) -> list[Trait]:
    """Raises ValueError for one that cannot be read."""
    return [_read(*entry) for entry in stats.traits.items()]


@lru_cache(maxsize=512)
def _read(key: str, text: str) -> Trait:
    if key not in TRAITS:
        raise ValueError(f"there is no trait {key!r}")
    return TRAITS[key](text)
