"""The keys of a `[[figure]]` table that make a unit from an archetype, and back."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from game.battle.model.powers import Attribute
from game.files.errors import mend_for, quoted
from game.files.toml import values
from game.files.toml.tables import Table, listed
from game.files.units.powers import Powers
from game.files.units.stat_blocks import read_abilities, read_typed
from game.warbands import making
from game.warbands.armoury import Armoury
from game.warbands.making import Recipe

RECIPE_KEYS = ("level", "abilities", "primes", "semi_primes", "gear", "powers")


def read_made(table: Table, armoury: Armoury, powers: Powers) -> tuple[Recipe, dict[str, Any]]:
    """The recipe, in which what is left out is the usual, and whatever else is typed over it."""
    key = table.need("archetype", partial(values.one_of, words=armoury.archetypes))
    level = table.get("level", partial(values.whole_number, least=1, most=making.MOST_LEVEL), 1)
    recipe = making.usual_recipe(armoury, key, level)
    chosen = _with_chosen_powers(table, armoury, recipe) if "powers" in table else recipe
    but = ("level", "abilities", *["powers"] * bool(chosen))
    typed = read_typed(table, powers, but)
    primes = typed.pop("primes", _without(recipe.primes, typed.get("semi_primes", ())))
    if len(primes) > making.MOST_PRIMES:
        raise table.bad_value("primes", f"name at most {making.MOST_PRIMES}")
    semi_primes = typed.pop("semi_primes", _without(recipe.semi_primes, primes))
    recipe = replace(chosen or recipe, primes=primes, semi_primes=semi_primes)
    if "abilities" in table:
        # Once any score is written, those left out are 10, as for any other figure.
        scores = read_abilities(table, _score)
        recipe = replace(recipe, abilities=dict.fromkeys(recipe.abilities, 10) | scores)
    return (_equipped(table, armoury, recipe) if "gear" in table else recipe), typed


def _score(value: object) -> int:
    typed = values.unsigned(value, "score")
    return values.whole_number(typed, making.LOWEST_SCORE, making.HIGHEST_SCORE)


def _without(these: tuple[Attribute, ...], those: tuple[Attribute, ...]) -> tuple[Attribute, ...]:
    return tuple(each for each in these if each not in those)


def gear_keys(table: Table, armoury: Armoury) -> list[str]:
    names = [item.name for item in armoury.gear.values()]
    typed = table.need("gear", lambda value: list(map(values.name, listed(value))))
    for name in typed:
        if values.folded(name) not in armoury.gear:
            mend = mend_for(name, names, "there are")
            raise table.error(f"there is no gear called {quoted(name)}{mend}")
    return list(map(values.folded, typed))


def _equipped(table: Table, armoury: Armoury, recipe: Recipe) -> Recipe:
    recipe = replace(recipe, gear=())
    for key in gear_keys(table, armoury):
        if refusal := making.gear_refusal(armoury, recipe, key):
            raise table.error(refusal[0].lower() + refusal[1:])
        recipe = replace(recipe, gear=(*recipe.gear, key))
    return recipe


def _with_chosen_powers(table: Table, armoury: Armoury, recipe: Recipe) -> Recipe | None:
    """None unless `powers` names only what it may choose. Any others count as typed over."""
    recipe = replace(recipe, powers=())
    for mention in listed(table.raw["powers"]):
        if making.power_refusal(armoury, recipe, key := values.folded(str(mention))):
            return None
        recipe = replace(recipe, powers=(*recipe.powers, key))
    return recipe


def recipe_keys(recipe: Recipe, armoury: Armoury) -> dict[str, Any]:
    """All of them, so that the unit does not change if what is usual ever does."""
    taught = armoury.archetypes[recipe.archetype].powers
    return {
        "archetype": recipe.archetype,
        "level": recipe.level,
        "abilities": recipe.abilities,
        "primes": list(recipe.primes),
        "semi_primes": list(recipe.semi_primes),
        "gear": [armoury.gear[key].name for key in recipe.gear],
        "powers": [taught[key].power.name for key in recipe.powers],
    }
