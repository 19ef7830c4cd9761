"""What a weapon's name tells: books leave out ranges, and some leave out damage."""

import re
from typing import Any, NamedTuple

from game.files.books.fields.sheet import Sheet
from game.files.toml import values


class Weapon(NamedTuple):
    damage: str
    range: int = 0
    use: str = "melee"
    """Or "shot", "thrown" or "reach". A melee weapon with a range can be thrown too."""


_WEAPONS = {
    "heavy crossbow": Weapon("1d10", 120, "shot"),
    "hand crossbow": Weapon("1d4", 30, "shot"),
    "crossbow": Weapon("1d8", 80, "shot"),
    "composite longbow": Weapon("1d8", 110, "shot"),
    "composite shortbow": Weapon("1d6", 70, "shot"),
    "longbow": Weapon("1d8", 100, "shot"),
    "shortbow|bow": Weapon("1d6", 60, "shot"),
    "sling": Weapon("1d4", 50, "shot"),
    "javelin": Weapon("1d6", 30, "thrown"),
    "dart": Weapon("1d4", 20, "thrown"),
    "rock|boulder": Weapon("2d6", 120, "thrown"),
    "net|shuriken|bolas": Weapon("1", 10, "thrown"),
    "longspear|pike|lance": Weapon("1d8", 0, "reach"),
    "glaive|guisarme|ranseur": Weapon("1d10", 0, "reach"),
    "shortspear|spear|light hammer": Weapon("1d6", 20),
    "trident": Weapon("1d8", 10),
    "dagger|knife": Weapon("1d4", 10),
    "greatsword|two-handed sword": Weapon("2d6"),
    "greataxe|two-handed axe": Weapon("1d12"),
    "greatclub|halberd|bastard sword|waraxe|polearm": Weapon("1d10"),
    "falchion|scythe|broadsword|morningstar": Weapon("2d4"),
    "shortsword|scimitar|rapier|quarterstaff|staff|pick|sickle|cudgel": Weapon("1d6"),
    "longsword|sword|battleaxe|warhammer|hammer|mace|flail": Weapon("1d8"),
    "handaxe|axe|hatchet|club": Weapon("1d6", 10),
    "whip|kukri|sap|chain|weapon": Weapon("1d6"),
}
_COMPOUND = re.compile(
    r"\b(long|short|great|battle|hand|war|broad|morning|cross) (?=[bsahc])(?!cr)"
)
_PATTERNS = [(re.compile(rf"\b(?:{names})s?\b"), weapon) for names, weapon in _WEAPONS.items()]
USUAL_RANGE = 30


def weapon_in(name: str) -> Weapon | None:
    """
    >>> weapon_in("+2 Long Bow").range, weapon_in("bite")
    (100, None)
    """
    name = name.casefold()
    spellings = _COMPOUND.sub(r"\1", name), name
    return next((w for each in spellings for known, w in _PATTERNS if known.search(each)), None)


def range_keys(sheet: Sheet, name: str) -> dict[str, Any]:
    """From the paragraph that speaks of this attack, or else from its name."""
    weapon, word = weapon_in(name), name.casefold().split()[-1].removesuffix("s")
    feet, source = (weapon and weapon.range) or USUAL_RANGE, "for want of one in the book"
    for paragraph in sheet.entry.prose.casefold().splitlines():
        found = re.search(r"range (?:increment )?(?:is|of) (\d{1,3}) f", paragraph)
        if found and word in paragraph and int(found[1]) >= 5:
            feet, source = int(found[1]), "as its description has it"
            break
    sheet.assumed(f"the {name} has a range of {feet} ft, {source}")
    is_thrown = weapon is not None and weapon.use != "shot"
    return {"range": values.weapon_range(feet)} | ({"thrown": True} if is_thrown else {})
