"""The attacks of an old-school block, which gives neither their bonuses nor their ranges."""

import re
from typing import Any, NamedTuple

from game.files.books.fields.damage import DICE, read_hit, set_attacks
from game.files.books.fields.old_lists import Listed, attacks_in, hits_in, named_by, pair, stems
from game.files.books.fields.sheet import Sheet
from game.files.books.fields.weapons import range_keys, weapon_in
from game.files.toml import values

_FIRST_ITERATIVE = 6
_USUAL_DAMAGE = "1d6"
_CARRYING = re.compile(r".*\b(?:carr(?:y|ies)|wields?|with) (?:an? )?")


class Aim(NamedTuple):
    melee: int
    ranged: int
    strength: int
    """It is added to the damage of a weapon whose dice the book leaves out."""
    is_character: bool


def read_attacks(sheet: Sheet, aim: Aim) -> None:
    hits: list[str] = []
    carried: list[Listed] = []

    def read(sheet: Sheet, text: str) -> None:
        printed = pair(sheet, attacks_in(text) if is_listed else named_by(hits), hits)
        if not is_listed and not carried:
            sheet.assumed("one of each that has damage" if hits else "one, since it lists none")
            printed = printed or [Listed("attack", 1, "")]
        names = {each.name for each in printed}
        printed += [each for each in carried if each.name not in names]
        set_attacks(sheet, _routines(sheet, printed, aim))

    is_listed = "attack" in sheet.left
    stand_in = sheet.left.get("damage") or sheet.left.get("gear") or sheet.field
    sheet.left.setdefault("attack", stand_in._replace(label=stand_in.label or "Attacks"))
    sheet.read("gear", "Attacks", lambda _, text: carried.extend(_weapons_in(sheet, text)))
    sheet.read("damage", "Attacks", lambda _, text: hits.extend(hits_in(text)))
    sheet.read("attack", "Attacks", read)


def _weapons_in(sheet: Sheet, gear: str) -> list[Listed]:
    sheet.note(gear)
    # Money and arrows are counted in more than a round's attacks.
    things = attacks_in(re.sub(r"(?<![+d\d(-])\d[\d,]* (?=[a-z])(?!point|dam)", "", gear))
    named = ((_CARRYING.sub("", each.name), each.hit) for each in things)
    return [
        Listed(name, 1, "or", hit)
        for name, hit in named
        if weapon_in(name) and not re.search(r"mail|shirt|armou?r|bolt|stone|bullet", name)
    ]


def _routines(sheet: Sheet, listed: list[Listed], aim: Aim) -> list[list[dict[str, Any]]]:
    routines: list[list[dict[str, Any]]] = [[]]
    for each in listed:
        if "or" in each.joint:
            routines.append([])
        hit = _without_name(each.hit, each.name)
        is_effect = hit in ("", "special") and not each.is_weapon and any(routines)
        if each.is_rolled and not is_effect:
            routines[-1].append(_keys(sheet, each, hit, aim))
            continue
        is_named = stems(each.name) <= stems(each.hit) and not re.match(DICE, each.hit)
        words = each.hit if is_named else f"{each.name} {hit}".strip()
        remark = f" ({each.remark})" if each.remark not in ("", "dice") else ""
        sheet.list_ability(re.sub(r"^special (?=\w)", "", words) + remark, "attack")
    return routines


def _without_name(hit: str, name: str) -> str:
    """Of "1d12 + poison bite", the dice and the poison. Of "2d4 bite (lion)", only the dice."""
    own = stems(f"{name} weapon")
    hit = re.sub(r"\([^()]*\)", lambda remark: "" if stems(remark[0]) & own else remark[0], hit)
    kept = (word for word in hit.split() if not (word.isalpha() and stems(word) & own))
    return " ".join(word for word in kept if word != "or")


def _keys(sheet: Sheet, listed: Listed, hit: str, aim: Aim) -> dict[str, Any]:
    name = values.name(listed.name or "attack")
    weapon = weapon_in(name)
    is_ranged = bool(re.search(r"\b(?:spit|ray|spray|thrown)\b", f"{name} {listed.remark}"))
    is_ranged |= weapon is not None and weapon.use in ("shot", "thrown")
    bonus = aim.ranged if is_ranged else aim.melee
    if magic := re.search(r"\+(\d)\b", f"{name} {listed.remark}"):
        bonus += int(magic[1])
    elif listed.remark not in ("", "dice", "thrown"):
        sheet.unread(f"({listed.remark}), after the {name}")
    if not hit:
        more = aim.strength * (not weapon or weapon.use != "shot") + (int(magic[1]) if magic else 0)
        hit = (weapon.damage if weapon else _USUAL_DAMAGE) + (f"{more:+}" if more else "")
        sheet.assumed(f"the {name} does {hit}, since the book gives no dice")
    keys = {"name": name, "bonus": bonus} | read_hit(sheet, name, hit)
    keys |= {"count": listed.count} if (listed.count or 1) > 1 else {}
    keys |= range_keys(sheet, name) if is_ranged else {}
    keys |= {"reach": 10} if weapon and weapon.use == "reach" else {}
    # No monster gains attacks from its hit dice, whatever the rules.
    if not weapon or (not aim.is_character and sheet.keys["level"] >= _FIRST_ITERATIVE):
        keys["natural"] = True
    return keys
