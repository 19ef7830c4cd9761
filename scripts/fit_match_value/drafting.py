"""Random legal bands: creatures, and characters of any level, scores, gear and powers."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from random import Random

from msgspec.structs import replace

from game.battle.model.house_rules import HouseRules
from game.files.units.armoury import bundled_armoury
from game.warbands import making
from game.warbands.band import Band, Unit, stats_of
from game.warbands.making import Recipe
from game.warbands.match_value import match_value

HOUSE = HouseRules()
MOST_FIGURES = 12
_NEAR_ENOUGH = 0.97


def price_of(unit: Unit, rules: str) -> Fraction:
    """Of one figure."""
    return match_value(stats_of(unit, bundled_armoury(), rules, HOUSE), rules, HOUSE)


def value_of(units: Sequence[Unit], rules: str) -> Fraction:
    return sum((unit.count * price_of(unit, rules) for unit in units), Fraction())


def random_recipe(dice: Random) -> Recipe:
    armoury = bundled_armoury()
    key, level = (
        dice.choice(sorted(armoury.archetypes)),
        int((making.MOST_LEVEL + 1) ** dice.random()),
    )
    archetype, recipe = armoury.archetypes[key], making.usual_recipe(armoury, key, level)
    scores = making.arranged(archetype, dice.choice([*making.ARRAYS.values()]))
    if dice.random() < 0.4:
        scores = {
            key: dice.randint(making.LOWEST_SCORE + 3, making.HIGHEST_SCORE) for key in scores
        }
    recipe = replace(recipe, abilities=scores)
    if dice.random() < 0.6:
        taught = [key for key, each in archetype.powers.items() if each.level <= level]
        recipe = replace(recipe, powers=tuple(dice.sample(taught, len(recipe.powers))))
    if dice.random() < 0.3:
        recipe = replace(recipe, gear=())
    for item in dice.sample(sorted(armoury.gear), dice.choice((0, 3, 6, 12, 24))):
        recipe = with_item(recipe, item)
    return recipe


def with_item(recipe: Recipe, key: str) -> Recipe:
    """As it was, if it may not carry that."""
    armoury = bundled_armoury()
    roomy = making.making_room(armoury, recipe, key)
    if making.gear_refusal(armoury, roomy, key):
        return recipe
    return replace(roomy, gear=(*roomy.gear, key))


def random_unit(dice: Random, rules: str) -> Unit:
    if dice.random() < 0.5:
        return Unit(made=random_recipe(dice))
    return Unit(hired=dice.choice(sorted(bundled_armoury().catalogues[rules].units)))


def random_band(dice: Random, rules: str, value: float) -> Band:
    """Of one to four kinds, and worth the value or a little less."""
    while True:
        kinds = [random_unit(dice, rules) for _ in range(dice.randint(1, 4))]
        if band := band_of(kinds, dice, rules, value):
            return band


def band_of(
    kinds: Sequence[Unit], dice: Random, rules: str, value: float, most: int = MOST_FIGURES
) -> Band | None:
    """As many as the value buys, and one creature for the change. None if that falls short."""
    prices = [float(price_of(unit, rules)) for unit in kinds]
    counts, left = Counter[int](), value
    while counts.total() < most:
        if not (within := [nth for nth, price in enumerate(prices) if price <= left]):
            break
        counts[nth := dice.choice(within)] += 1
        left -= prices[nth]
    units = [replace(kinds[nth], count=count) for nth, count in counts.items()]
    if value * (1 - _NEAR_ENOUGH) < left < value / 3:
        creatures = (Unit(hired=key) for key in bundled_armoury().catalogues[rules].units)
        change = [unit for unit in creatures if price_of(unit, rules) <= left]
        units += sorted(change, key=lambda unit: price_of(unit, rules))[-1:]
    if value_of(units, rules) < value * _NEAR_ENOUGH:
        return None
    return Band("Band", tuple(units), rules=rules)


def near_its_level(recipe: Recipe, dice: Random) -> Recipe:
    level = max(1, min(making.MOST_LEVEL, recipe.level + dice.randint(-1, 1)))
    return making.at_level(bundled_armoury(), recipe, level)
