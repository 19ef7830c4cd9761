"""The attacks of an old-school block, whose damage is beside each or in a field of its own."""

import re
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from game.files.books.fields.damage import DICE, read_hit, set_attacks, singular
from game.files.books.fields.sheet import NOTHING, Sheet, items_in
from game.files.books.fields.weapons import range_keys, weapon_in
from game.files.books.text import split_outside_brackets
from game.files.toml import values

_NUMBERS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_NUMBERS |= {"seven": 7, "eight": 8, "their": 1, "its": 1, "his": 1, "her": 1}
_COUNT = re.compile(
    rf"(?:(?:either|with|by|their|its) )*(?:\d+ ?(?:to|-) ?(?=\d))?"
    rf"(\d+(?!d\d)|(?:{'|'.join(_NUMBERS)})\b)? ?(?:x\b)? ?"
)
_OWN_DAMAGE = re.compile(
    r" ?\((.*)\)(.*)| (?:for|doing|dealing|inflicting|(?:that|which) \w+) (.*)"
)
_NO_ROLL = re.compile(
    r"\b(?:breath|gaze|trample|hug|whirlwind|spray|swallow|charm|spell|special|song|wail|magic)s?\b"
)
"""What the books count among attacks, though it is no roll to hit and damage."""
_REMARK = re.compile(r"\(?,? ?(?:special, )?(?:see|as given) (?:below|text)\)?")
_BY_WEAPON = re.compile(r"(?:,? or |^)(?:by|per) weapon(?: type)?(?: ?\+ ?\d+)?")
_FIRST_ITERATIVE = 6


class Aim(NamedTuple):
    melee: int
    ranged: int
    strength: int
    """It is added to the damage of a weapon whose dice the book leaves out."""
    is_character: bool


@dataclass
class _Listed:
    name: str
    count: int
    joint: str
    hit: str = ""


def read_attacks(sheet: Sheet, aim: Aim) -> None:
    damage: list[str] = []
    listed: list[_Listed] = []

    def carried(sheet: Sheet, text: str) -> None:
        sheet.note(text)
        for each in _listed(sheet, text):
            name = re.sub(r".*\b(?:carr(?:y|ies)|wields?|with) (?:an? )?", "", each.name)
            if weapon_in(name) and not re.search("mail|shirt|armou?r", name):
                listed.append(_Listed(name, 1, "or", each.hit))

    def read(sheet: Sheet, text: str) -> None:
        printed = _with_damage(sheet, _listed(sheet, text), damage)
        names = {each.name for each in printed}
        set_attacks(
            sheet, _routines(sheet, printed + [w for w in listed if w.name not in names], aim)
        )

    sheet.read("gear", "Attacks", carried)
    if "attack" not in sheet.left and ("damage" in sheet.left or listed):
        field = sheet.left.get("damage", sheet.field)
        sheet.left["attack"] = field._replace(text="1" if "damage" in sheet.left else "")
    sheet.read("damage", "Attacks", lambda _, text: damage.extend(_hits(sheet, text)))
    if not sheet.read("attack", "Attacks", read):
        sheet.assumed("one attack, since it lists none")
        set_attacks(sheet, _routines(sheet, [_Listed("attack", 1, "", "1d6")], aim))


def _without_remarks(sheet: Sheet, text: str) -> str:
    text = re.sub(r"[\[\]]", "", _REMARK.sub("", text.casefold()))
    if _BY_WEAPON.search(text):
        sheet.note(sheet.field.text)
    return _BY_WEAPON.sub(lambda found: "weapon" if not found.start() else "", text)


def _listed(sheet: Sheet, text: str) -> list[_Listed]:
    text = re.sub(r"^by ", "", text.casefold())
    text = re.sub(r"\(or (.*)\)$", r"or \1", _REMARK.sub("", text).strip())
    found: list[_Listed] = []
    separator = r"[,;&]|/(?= ?\d)|\b(?:and|or|plus)\b|(?<= )\+(?= ?[a-z]| \d+ [a-z])"
    for joint, part in split_outside_brackets(_without_remarks(sheet, text), separator):
        count = _COUNT.match(part)
        number, name = (count[1], part[count.end() :]) if count else (None, part)
        if own := _OWN_DAMAGE.search(name):
            name = name[: own.start()]
        hit = "".join(filter(None, own.groups())) if own else ""
        if part in NOTHING or name == "each" or number == "0":
            continue
        if (
            found
            and not number
            and not hit
            and joint == "or"
            and not _NO_ROLL.search(name)
            and not found[-1].hit
        ):
            found[-1].name += f" or {name}"
            continue
        amount = values.attacks_a_round(_NUMBERS.get(number or "a", number))
        found.append(_Listed(singular(name.strip(". ")), amount, joint, hit))
    return found


def _hits(sheet: Sheet, text: str) -> list[str]:
    separator = r"[,;]|/(?! ?r(?:ou)?n?d)|\bor\b|\+(?= ?\d+d\d+/r)"
    return items_in(_without_remarks(sheet, text), separator)


def _stems(text: str) -> set[str]:
    return {singular(word) for word in re.findall(r"[a-z]{3,}", text)}


def _with_damage(sheet: Sheet, listed: list[_Listed], hits: list[str]) -> list[_Listed]:
    """Each attack takes the damage that names it, or else the next that names no attack."""
    waiting = [each for each in listed if not each.hit]
    strokes = [each for each in waiting for _ in range(each.count)]
    is_bare = all(
        re.match(DICE, hit) and not _stems(hit) & _stems(" ".join(e.name for e in listed))
        for hit in hits
    )
    if hits and is_bare and len(waiting) < len(hits) == len(strokes):
        # "2 claws/1 bite" and "3" may both go with "1-3/1-3/1-6".
        pairs = groupby(zip(strokes, hits, strict=True))
        split = [_Listed(e.name, len(list(run)), "and", hit) for (e, hit), run in pairs]
        return [each for each in listed if each.hit] + split
    left = list(hits)
    for each in waiting:
        scores = [len(_stems(hit) & _stems(each.name)) for hit in hits]
        if any(scores):
            best = max(range(len(hits)), key=lambda n: (scores[n], hits[n] in left))
            each.hit = hits[best]
            left = [hit for hit in left if hit is not hits[best]]
    for each in (each for each in waiting if not each.hit):
        if left and not (each.joint in ("+", "plus") and len(left) < 1):
            each.hit = left.pop(0)
        elif (
            len(hits) == 1
            and is_bare
            and each.joint not in ("+", "plus")
            and not _NO_ROLL.search(each.name)
        ):
            each.hit = hits[0]
    for hit in left:
        if re.match(DICE, hit) and "/r" not in hit:
            sheet.unread(f"the damage {hit}, which goes with no attack")
        elif not _stems(hit) <= _stems(" ".join(each.name for each in listed)):
            sheet.list_ability(hit, "attack")
    return listed


def _routines(sheet: Sheet, listed: list[_Listed], aim: Aim) -> list[list[dict[str, Any]]]:
    routines: list[list[dict[str, Any]]] = [[]]
    for each in listed:
        name, _, other = each.name.partition(" or ")
        if _NO_ROLL.search(other):
            sheet.list_ability(other, "attack")
            each.name = name
        if "or" in each.joint:
            routines.append([])
        words = _stems(each.name)
        hit = re.sub(r"[a-z]{3,}", lambda w: "" if singular(w[0]) in words else w[0], each.hit)  # noqa: B023
        hit = " ".join(re.sub(r"\bor\b|\( *\)", "", hit).split())
        is_bare = not each.hit and not weapon_in(each.name)
        if _NO_ROLL.search(each.name) or each.joint in ("+", "plus") or (is_bare and any(routines)):
            sheet.list_ability(f"{each.name} {hit}".removeprefix("special "), "attack")
        else:
            routines[-1].append(_keys(sheet, each, hit, aim))
    return routines


def _keys(sheet: Sheet, listed: _Listed, hit: str, aim: Aim) -> dict[str, Any]:
    name = values.name(listed.name or "attack")
    weapon = weapon_in(name)
    is_ranged = (
        weapon.use in ("shot", "thrown") if weapon else bool(re.search(r"\b(?:spit|ray)\b", name))
    )
    if hit in ("", "weapon") and (weapon or listed.hit in ("", "weapon")):
        magic = re.search(r"\+(\d)\b", name)
        more = aim.strength * (not weapon or weapon.use != "shot") + (int(magic[1]) if magic else 0)
        hit = (weapon.damage if weapon else "1d6") + (f"{more:+}" if more else "")
        sheet.assumed(f"the {name} does {hit}, since the book gives no dice")
    keys = {"name": name, "bonus": aim.ranged if is_ranged else aim.melee} | read_hit(
        sheet, name, hit
    )
    keys |= {"count": listed.count} if listed.count > 1 else {}
    keys |= range_keys(sheet, name) if is_ranged else {}
    keys |= {"reach": 10} if weapon and weapon.use == "reach" else {}
    # No monster gains attacks from its hit dice, whatever the rules.
    if not weapon or (not aim.is_character and sheet.keys["level"] >= _FIRST_ITERATIVE):
        keys["natural"] = True
    return keys
