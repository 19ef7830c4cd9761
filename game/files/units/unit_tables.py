"""A unit from a `[[figure]]` table, and back. Scenarios, bands and bestiaries all read it here."""

from typing import Any

from msgspec.structs import asdict, replace

from game.battle.model.house_rules import HouseRules
from game.battle.model.stats import StatBlock
from game.files.errors import mend_for, quoted
from game.files.toml import values
from game.files.toml.tables import Table
from game.files.units import recipes
from game.files.units.bestiary_text import OWN_PREFIX
from game.files.units.powers import Powers
from game.files.units.stat_blocks import TYPED_KEYS, read_typed, typed_keys
from game.files.units.tokens import EMBLEMS, emblem_for, read_crop, read_token_picture
from game.warbands.armoury import RULES, Armoury
from game.warbands.band import OWN_KEYS, Typed, Unit, fielded, stats_of
from game.warbands.making import worth

UNIT_KEYS = (
    "unit", "archetype", "name", "key", "emblem", "picture", "crop", "gear", *TYPED_KEYS, *RULES,
)  # fmt: skip
"""Only a bestiary reads `key`, but its file is a war band too."""


def read_unit(table: Table, armoury: Armoury, powers: Powers, pictures: dict[str, bytes]) -> Unit:
    """One figure's worth. Its own token picture, if it has one, is added to `pictures`."""
    if "unit" in table and "archetype" in table:
        raise table.error("give a 'unit' from the bestiary or an 'archetype', not both")
    hired = _hired(table, armoury) if "unit" in table else ""
    made = None
    if "archetype" in table:
        taught = (each.powers.items() for each in armoury.archetypes.values())
        powers = {**{key: each.power for pairs in taught for key, each in pairs}, **powers}
        made, common = recipes.read_made(table, armoury, powers)
    else:
        common = _listed_gear(table, armoury, hired) | read_typed(table, powers)
    sheets = {rules: _sheet(table, rules, common, powers) for rules in RULES}
    for sheet in sheets.values():
        if "cr" in sheet and not made:
            sheet.setdefault("level", values.hit_dice(sheet["cr"]))
    unit = Unit(
        name=table.get("name", values.name, "")
        if hired or made
        else table.need("name", values.name),
        hired=hired,
        made=made,
        emblem=table.get("emblem", _emblem, None),
        picture=read_token_picture(table, pictures) if "picture" in table else "",
        crop=read_crop(table) if "crop" in table else None,
        typed={rules: sheet for rules, sheet in sheets.items() if sheet},
    )
    if hired or made:
        return unit
    if missing := next((k for k in ("hp", "ac") for s in sheets.values() if k not in s), None):
        mend = "give it, or name a 'unit' from the bestiary"
        raise table.error(f"{unit.name} has no '{missing}': {mend}")
    return unit if "emblem" in table else replace(unit, emblem=_usual_emblem(unit, armoury))


def stats_in_file(unit: Unit, armoury: Armoury, rules: str, house: HouseRules) -> StatBlock:
    """Outside a match, typed numbers are the usual thing, and mark only a made unit as custom."""
    return (fielded if unit.made else stats_of)(unit, armoury, rules, house)


def _emblem(value: object) -> str:
    return "" if value == "" else values.one_of(value, EMBLEMS)


def _usual_emblem(unit: Unit, armoury: Armoury) -> str:
    return emblem_for(stats_of(unit, armoury, RULES[0], HouseRules()))


def _hired(table: Table, armoury: Armoury) -> str:
    typed, known = table.need("unit", values.name), armoury.catalogues[RULES[0]].units
    key = values.folded(typed)
    if found := next((each for each in (key, OWN_PREFIX + key) if each in known), None):
        return found
    mend = mend_for(key, known)
    raise table.error(f"the bestiary has no unit {quoted(typed)}{mend}")


def _listed_gear(table: Table, armoury: Armoury, hired: str) -> dict[str, Any]:
    """A figure with its own totals gains nothing from gear but wealth, and a monster not that."""
    if "gear" not in table:
        return {}
    keys = recipes.gear_keys(table, armoury)
    names = tuple(armoury.gear[key].name for key in keys)
    is_monster = "cr" in table or (hired and armoury.catalogues[RULES[0]].units[hired].is_monster)
    return {"gear": names} | ({"wealth": worth(armoury, keys)} if keys and not is_monster else {})


def counts_under(rules: str, key: str) -> bool:
    return OWN_KEYS.get(key, rules) == rules


def _sheet(table: Table, rules: str, common: Typed, powers: Powers) -> dict[str, Any]:
    own = table.table(rules, [key for key in TYPED_KEYS if counts_under(rules, key)])
    sheet = {key: value for key, value in common.items() if counts_under(rules, key)}
    for key, value in read_typed(own, powers).items():
        sheet[key] = sheet.get(key, {}) | value if key in ("abilities", "traits") else value
    if both := sorted(set(sheet.get("primes", ())) & set(sheet.get("semi_primes", ()))):
        raise own.error(f"'{both[0]}' is in both primes and semi_primes")
    return sheet


def unit_keys(unit: Unit, armoury: Armoury, powers: Powers) -> dict[str, Any]:
    """With `picture` still as its key, and with no count or rank."""
    keys: dict[str, Any] = {"name": unit.name} if unit.name else {}
    if unit.hired:
        keys["unit"] = unit.hired
    if unit.made:
        keys |= recipes.recipe_keys(unit.made, armoury)
    usual = None if unit.made or unit.hired else _usual_emblem(unit, armoury)
    if unit.emblem not in (None, usual):
        keys["emblem"] = unit.emblem
    if unit.picture:
        keys["picture"] = unit.picture
    if unit.crop:
        keys["crop"] = asdict(unit.crop)
    first, *others = sheets = [unit.typed.get(rules, {}) for rules in RULES]
    common = {
        key: value
        for key, value in first.items()
        if all(_hides(sheet, key, value) for sheet in others)
        and not (unit.made and key in recipes.RECIPE_KEYS)
    }
    keys |= typed_keys(common, powers)
    for rules, sheet in zip(RULES, sheets, strict=True):
        if own := {key: value for key, value in sheet.items() if common.get(key) != value}:
            keys[rules] = typed_keys(own, powers)
    follows = all("cr" in s and s.get("level") == values.hit_dice(s["cr"]) for s in sheets)
    if follows and not unit.made:
        del keys["level"]
    return keys


def _hides(sheet: Typed, key: str, value: Any) -> bool:
    """Whether the sheet's own value would wholly take the place of this one."""
    return key in sheet and (key != "abilities" or value.keys() <= sheet[key].keys())
