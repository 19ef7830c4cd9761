"""The choices that make a unit from an archetype, and which of them are allowed."""

from collections.abc import Iterable, Sequence
from typing import get_args

from msgspec.structs import replace

from game.battle.model.data import Data
from game.battle.model.powers import Attribute
from game.warbands.armoury import Archetype, Armoury, Item, Slot, Training

MOST_LEVEL = 20
MOST_PRIMES = 3
MOST_SEMI_PRIMES = 2
LOWEST_SCORE, HIGHEST_SCORE = 3, 18

STANDARD_ARRAY = (15, 14, 13, 12, 10, 8)
ARRAYS = {
    "Low-powered": (13, 12, 11, 10, 9, 8),
    "Challenging": (14, 13, 12, 12, 10, 9),
    "Standard": STANDARD_ARRAY,
    "Tougher": (16, 14, 14, 12, 10, 8),
    "High-powered": (17, 15, 14, 11, 10, 8),
}

_ROOM: dict[Slot, int] = {"weapon": 3, "ring": 2, "pack": 4}
_TRAINING = get_args(Training)


class Recipe(Data):
    archetype: str
    level: int
    abilities: dict[Attribute, int]
    """All six, before items."""
    primes: tuple[Attribute, ...] = ()
    semi_primes: tuple[Attribute, ...] = ()
    gear: tuple[str, ...] = ()
    powers: tuple[str, ...] = ()


def arranged(archetype: Archetype, array: Sequence[int]) -> dict[Attribute, int]:
    """The array's best scores where the archetype needs them most."""
    scores = dict(zip(archetype.priorities, sorted(array, reverse=True), strict=True))
    return {attribute: scores[attribute] for attribute in get_args(Attribute)}


def usual_recipe(armoury: Armoury, key: str, level: int = 1) -> Recipe:
    """One that is ready to fight, with the standard array and the archetype's kit."""
    archetype = armoury.archetypes[key]
    primes, others = archetype.priorities[:MOST_PRIMES], archetype.priorities[MOST_PRIMES:]
    scores = arranged(archetype, STANDARD_ARRAY)
    recipe = Recipe(key, level, scores, primes, others[:MOST_SEMI_PRIMES], archetype.kit)
    return at_level(armoury, recipe, level)


def power_slots(archetype: Archetype, level: int) -> int:
    return archetype.first_powers + (level - 1) // archetype.power_every


def at_level(armoury: Armoury, recipe: Recipe, level: int) -> Recipe:
    """It forgets the powers that are now beyond it, and fills its room with the best it can."""
    archetype = armoury.archetypes[recipe.archetype]
    taught = archetype.powers
    best = sorted(taught, key=lambda key: -taught[key].level)
    known = [key for key in dict.fromkeys((*recipe.powers, *best)) if taught[key].level <= level]
    return replace(recipe, level=level, powers=tuple(known[: power_slots(archetype, level)]))


def power_refusal(armoury: Armoury, recipe: Recipe, key: str) -> str | None:
    """Why it may not choose one more power."""
    archetype = armoury.archetypes[recipe.archetype]
    if key not in archetype.powers or key in recipe.powers:
        return f"A {archetype.name.lower()} cannot learn that"
    if (first := archetype.powers[key].level) > recipe.level:
        return f"It needs level {first}"
    if len(recipe.powers) >= (slots := power_slots(archetype, recipe.level)):
        return f"At level {recipe.level} it has room for {slots}: drop one first"
    return None


def is_trained(archetype: Archetype, item: Item) -> bool:
    has = archetype.weapons if item.slot == "weapon" else archetype.armour
    return _TRAINING.index(item.training) <= _TRAINING.index(has)


def gear_refusal(armoury: Armoury, recipe: Recipe, key: str) -> str | None:
    """Why it may not carry this as well as what it has."""
    archetype, item = armoury.archetypes[recipe.archetype], armoury.gear[key]
    carried = [armoury.gear[each] for each in recipe.gear]
    if not is_trained(archetype, item):
        return f"A {archetype.name.lower()} is not trained to use the {item.name}"
    if key in recipe.gear and item.slot != "pack":
        return f"It already has the {item.name}"
    if other := next((each for each in carried if _share_a_hand(item, each)), None):
        return f"It has too few hands for both the {other.name} and the {item.name}"
    alike = [each.name for each in carried if each.slot == item.slot]
    if len(alike) >= _ROOM.get(item.slot, 1):
        return f"It has no room for the {item.name} beside the {' and '.join(dict.fromkeys(alike))}"
    return None


def _share_a_hand(a: Item, b: Item) -> bool:
    return "shield" in (a.slot, b.slot) and "two hands" in (a.grip, b.grip)


def making_room(armoury: Armoury, recipe: Recipe, key: str) -> Recipe:
    """Without what this item would take the place of, such as the old armour."""
    item = armoury.gear[key]

    def gives_way(other: Item) -> bool:
        return _share_a_hand(item, other) or (other.slot == item.slot and item.slot not in _ROOM)

    return replace(recipe, gear=tuple(k for k in recipe.gear if not gives_way(armoury.gear[k])))


def worth(armoury: Armoury, gear: Iterable[str]) -> int:
    return sum(armoury.gear[key].price for key in gear)
