"""The attacks of a 3.5 block, such as "2 claws +9 melee (1d6+6) and bite +4 melee (1d6+3)"."""

import re
from typing import Any, NamedTuple

from game.files.books.fields.damage import read_hit, set_attacks, singular
from game.files.books.fields.sheet import NOTHING, Sheet, items_in
from game.files.books.fields.weapons import range_keys, weapon_in
from game.files.books.text import split_outside_brackets
from game.files.toml import values

_BONUSES = r"(?P<bonuses>[+-] ?\d+(?: ?/ ?[+-]?\d+)*)\**"
_HOW = r" ?(?P<how>(?:(?:melee|ranged|touch|incorporeal|attack)\** ?)*)"
_HIT = r"(?:\((?P<hit>.*)\))?[*. ]*"
_ATTACK = re.compile(rf"(?P<name>(?:[^()]|\([^()]*\))*?) ?{_BONUSES}{_HOW}{_HIT}", re.IGNORECASE)
_NO_ROLL = re.compile(
    rf"(?P<name>[a-z][a-z ]*?)(?P<bonuses>){_HOW}\((?P<hit>.*)\)[*. ]*", re.IGNORECASE
)
_EACH_LOWER, _MOST_EXTRA = 5, 3


class _Printed(NamedTuple):
    name: str
    amount: int
    bonuses: list[int]
    how: str
    hit: str


def read_attacks(sheet: Sheet, reaches: dict[str, int]) -> None:
    """`reaches` are by a word of an attack's name, and "" has the creature's own."""
    single: list[list[_Printed]] = []
    routines: list[list[_Printed]] = []
    if "damage" in sheet.left:
        sheet.read("damage", "Attacks", _refuse_damage)
    has_single = sheet.read(
        "attack", "Attacks", lambda _, text: single.extend(_routines(sheet, text))
    )
    line = sheet.field

    def read_full(sheet: Sheet, text: str) -> None:
        routines.extend(_routines(sheet, text))
        names = {_last_word(each.name) for routine in routines for each in routine}
        others = [each for each in single if _last_word(each[0].name) not in names]
        is_guessed = any(finding.about == "Columns" for finding in sheet.entry.findings)
        if is_guessed and single and single[0] in others:
            raise ValueError("its columns have run together: put a tab between them")
        set_attacks(sheet, [_keys(sheet, routine, reaches) for routine in routines + others])

    if "full attack" not in sheet.left and has_single:
        sheet.left["full attack"] = line
    sheet.need("full attack", "Attacks", read_full)


def _refuse_damage(sheet: Sheet, text: str) -> None:
    raise ValueError('write it after each attack, as in "bite +4 melee (1d6+3)"')


def _last_word(name: str) -> str:
    return singular(name.casefold()).split()[-1]


def _routines(sheet: Sheet, text: str) -> list[list[_Printed]]:
    routines: list[list[_Printed]] = []
    waiting = ""
    if text.casefold().strip("*.") in NOTHING:
        return []
    # Two slips of the pen: "+2 melee, (1d6)" and "(1d6)/x3".
    text = re.sub(r"\)(/x\d)", r"\1)", text.replace(", (", " ("))
    for before, part in split_outside_brackets(text, r"[,;]|\b(?:and|or|plus)\b"):
        found = _ATTACK.fullmatch(part) or _NO_ROLL.fullmatch(part)
        if not waiting and (not routines or "or" in before):
            routines.append([])
        if found:
            routines[-1].append(_printed(sheet, found, waiting and f"{waiting} {before} "))
            waiting = ""
        elif waiting or re.search(r"[()]|[+-]\d+ (?:melee|ranged)", part):
            raise ValueError(f'write "{part[:40]}" as in "bite +4 melee (1d6+3)"')
        else:
            waiting = part  # The first half of a name, as in "bite or claw +4 melee".
    if waiting:
        raise ValueError(f'write "{waiting[:40]}" as in "bite +4 melee (1d6+3)"')
    return routines


def _printed(sheet: Sheet, found: re.Match[str], first_words: str) -> _Printed:
    name, hit = first_words + found["name"].strip(), found["hit"] or ""
    if re.search(r"\d ?(?:melee|ranged)", name + hit):
        raise ValueError('put "and" or "or" between its attacks')
    if not name or name.isdecimal():
        # One paragraph puts the name last: "+7 melee (1d6+5, 2 claws)".
        *parts, last = items_in(hit, ",") or [""]
        name, hit = (f"{name} {last}".strip(), ", ".join(parts)) if parts else ("attack", hit)
    amount = re.match(r"(\d+)(?:d(\d+))? (?=\D)", name)
    name = name[amount.end() if amount else 0 :]
    name = re.sub(r" ?\([^()]*\)", "", name).strip("* ") or "attack"
    rolled = int(amount[1]) * (int(amount[2] or 1) + 1) // 2 if amount else 1
    count = values.attacks_a_round(rolled)
    if amount and amount[2]:
        sheet.assumed(f"{count} for {amount[0]}{name}")
    name = singular(name) if count > 1 else name
    bonuses = [values.bonus(each) for each in found["bonuses"].split("/") if each]
    return _Printed(
        values.name(name[0].lower() + name[1:]), count, bonuses, found["how"].casefold(), hit
    )


def _keys(sheet: Sheet, routine: list[_Printed], reaches: dict[str, int]) -> list[dict[str, Any]]:
    """The referee repeats a routine's first weapon by base attack, and never a natural one."""
    extra = min(_MOST_EXTRA, max(0, (sheet.keys.get("base_attack", 0) - 1) // _EACH_LOWER))
    attacks, has_weapon = [], False
    for name, count, bonuses, how, hit in routine:
        if not bonuses:
            sheet.assumed(f"the {name} has no attack bonus, so it is +0")
        first, *later = bonuses or [0]
        count += later.count(first)
        later = [bonus for bonus in later if bonus != first]
        weapon = weapon_in(name)
        keys = {"name": name, "bonus": first} | read_hit(sheet, name, hit)
        keys |= {"touch": True} if "touch" in how or "touch" in name else {}
        if "ranged" in how or (not how and weapon and weapon.use in ("shot", "thrown")):
            keys |= range_keys(sheet, name) | ({"load": "free"} if later else {})
        else:
            keys |= _reach_keys(name, reaches)
        is_loaded = "range" in keys and not later and re.search("crossbow|sling", name)
        if (
            weapon
            and not has_weapon
            and later == [first - _EACH_LOWER * (n + 1) for n in range(extra)]
        ):
            has_weapon, later = True, []
        elif not weapon or not (has_weapon or is_loaded):
            keys["natural"] = True
        attacks.append(keys | ({"count": count} if count > 1 else {}))
        attacks += [keys | {"bonus": bonus} for bonus in later]
        if len(bonuses) > 1 and not later:
            printed = "/".join(f"{bonus:+}" for bonus in bonuses)
            sheet.assumed(f"the {name} strikes at {printed} only under rules with full attacks")
    return attacks


def _reach_keys(name: str, reaches: dict[str, int]) -> dict[str, Any]:
    weapon, own = weapon_in(name), reaches[""]
    is_polearm = weapon is not None and weapon.use == "reach"
    usual = own * 2 if is_polearm else own
    reach = next((feet for word, feet in reaches.items() if word and word in name), usual)
    keys: dict[str, Any] = {"reach": values.reach(reach)} if reach != 5 else {}
    return keys | ({"reach_weapon": is_polearm} if weapon and reach > 5 else {})
