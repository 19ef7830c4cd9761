"""The traits, by their keys in a file."""

from functools import lru_cache
from typing import TypeVar, cast

from game.battle.model.stats import StatBlock
from game.rules.traits import defences, magic, melee, nature
from game.rules.traits.trait import Trait

T = TypeVar("T", bound=Trait)

TRAITS = {trait.key: trait for trait in (*defences.ALL, *melee.ALL, *magic.ALL, *nature.ALL)}


def traits_of(stats: StatBlock) -> tuple[Trait, ...]:
    """Raises ValueError for one that cannot be read."""
    return _read_all(*stats.traits.items()) if stats.traits else ()


@lru_cache(maxsize=1024)
def _read_all(*entries: tuple[str, str]) -> tuple[Trait, ...]:
    return tuple(_read(*entry) for entry in entries)


def trait_of(stats: StatBlock, kind: type[T]) -> T | None:
    """For a rule that a trait only switches on, or gives its numbers to."""
    text = stats.traits.get(kind.key)
    return None if text is None else cast(T, _read(kind.key, text))


@lru_cache(maxsize=2048)
def _read(key: str, text: str) -> Trait:
    if key not in TRAITS:
        raise ValueError(f"there is no trait {key!r}")
    return TRAITS[key](text)
