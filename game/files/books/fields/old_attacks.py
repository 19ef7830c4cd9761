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
    r"\b(?:breath|gaze|trample|hug|whirlwind|swallow|charm|spell|special|song|wail|magic)s?\b"
)
"""What the books count among attacks, though it is no roll to hit and damage."""
_REMARK = re.compile(r"\((?:special, )?see (?:below|text)\)|,? ?\b(?:see|as given) (?:below|text)")
_BY_WEAPON = r"(?:,? or |^)(?:by|per) weapon(?: type)?(?: ?\+ ?\d+)?"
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
        for each in _listed(text):
            name = re.sub(r".*\b(?:carr(?:y|ies)|wields?|with) (?:an? )?", "", each.name)
            if weapon_in(name) and not re.search("mail|shirt|armou?r", name):
                listed.append(_Listed(name, 1, "or", each.hit))

    def read(sheet: Sheet, text: str) -> None:
        printed = _with_damage(sheet, _listed(text), damage)
        names = {each.name for each in printed}
        set_attacks(
            sheet, _routines(sheet, printed + [w for w in listed if w.name not in names], aim)
        )

    sheet.read("gear", "Attacks", carried)
    if "attack" not in sheet.left and ("damage" in sheet.left or listed):
        field = sheet.left.get("damage", sheet.field)
        sheet.left["attack"] = field._replace(text="1" if "damage" in sheet.left else "")
    sheet.read("damage", "Attacks", lambda _, text: damage.extend(_hits(text)))
    if not sheet.read("attack", "Attacks", read):
        sheet.assumed("one attack, since it lists none")
        set_attacks(sheet, _routines(sheet, [_Listed("attack", 1, "", "1d6")], aim))


def _without_remarks(text: str) -> str:
    return re.sub(r"[\[\]]", "", _REMARK.sub("", text.casefold())).strip()


def _listed(text: str) -> list[_Listed]:
    text = re.sub(r"\(or ([^()]*)\)", r"or \1", _without_remarks(text))
    text = re.sub(rf"(?<=\d){_BY_WEAPON}", "", text).replace("by weapon", "1 weapon")
    found: list[_Listed] = []
    separator = r"[,;&]|/(?= ?\d)|\b(?:and|or(?! 20)|plus)\b|(?<= )\+(?= ?[a-z]| \d+ [a-z])"
    for joint, part in split_outside_brackets(text, separator):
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


def _hits(text: str) -> list[str]:
    separator = r"[,;]|/(?! ?r(?:ou)?n?d)|\bor\b|\+(?= ?\d+d\d+/r)"
    return items_in(re.sub(_BY_WEAPON, " weapon", _without_remarks(text)), separator)


def _stems(text: str) -> set[str]:
    return {singular(word) for word in re.findall(r"[a-z]{3,}", text)}


def _with_damage(sheet: Sheet, listed: list[_Listed], hits: list[str]) -> list[_Listed]:
    """Each attack takes the damage that names it, or else the next that is left."""
    waiting = [each for each in listed if not each.hit]
    strokes = [each for each in waiting for _ in range(each.count)]
    names = _stems(" ".join(each.name for each in listed))
    is_bare = all(re.match(DICE, hit) and not _stems(hit) & names for hit in hits)
    if is_bare and len(waiting) < len(hits) == len(strokes):
        # "2 claws/1 bite" and "3" may both go with "1-3/1-3/1-6".
        runs = groupby(zip(strokes, hits, strict=True))
        split = [_Listed(each.name, len(list(run)), "and", hit) for (each, hit), run in runs]
        return [each for each in listed if each.hit] + split
    left = dict(enumerate(hits))
    for each in waiting:
        scores = [len(_stems(hit) & _stems(each.name)) for hit in hits]
        named = [n for n in left if scores[n]]
        if 1 < len(named) <= each.count:
            _share_out(sheet, listed, each, [left.pop(n) for n in named])
        elif any(scores):
            best = max(range(len(hits)), key=lambda n: (scores[n], n in left))
            each.hit = left.pop(best, hits[best])
    for each in (each for each in waiting if not each.hit):
        if left:
            each.hit = left.pop(min(left))
        elif len(hits) == 1 and is_bare and _is_rolled(each):
            each.hit = hits[0]
    for hit in left.values():
        # The book does not say when, so it is a choice: "1d4 claw, 1d6 or by weapon".
        if named := re.fullmatch(rf"({DICE})(?: ([a-z ]+))?", hit):
            listed.append(_Listed(named[2] or "attack", 1, "or", named[1]))
            sheet.assumed(f"{hit} is an attack that it may make in place of the others")
        else:
            sheet.list_ability(hit, "attack")
    return listed


def _share_out(sheet: Sheet, listed: list[_Listed], several: _Listed, hits: list[str]) -> None:
    """Of "3 bites" and "1d6 snake bite, 1d8 lion bite", the first kind has all that are spare."""
    sheet.assumed(f"of its {several.count}, one does {' and one '.join(hits[1:])}")
    kinds = [_Listed(several.name, 1, "and", hit) for hit in hits[1:]]
    several.count, several.hit = several.count - len(kinds), hits[0]
    at = listed.index(several) + 1
    listed[at:at] = kinds


def _is_rolled(listed: _Listed) -> bool:
    return not _NO_ROLL.search(listed.name) and listed.joint not in ("+", "plus")


def _routines(sheet: Sheet, listed: list[_Listed], aim: Aim) -> list[list[dict[str, Any]]]:
    routines: list[list[dict[str, Any]]] = [[]]
    for each in listed:
        name, _, other = each.name.partition(" or ")
        if _NO_ROLL.search(other):
            sheet.list_ability(other, "attack")
            each.name = name
        if "or" in each.joint:
            routines.append([])
        hit = _without_name(each.hit, each.name)
        is_effect = not re.match(DICE, hit) and not weapon_in(each.name) and any(routines)
        if not _is_rolled(each) or (is_effect and hit in ("", "special")):
            words = each.hit if _stems(each.name) <= _stems(each.hit) else f"{each.name} {hit}"
            words = f"{each.name} {hit}" if re.match(DICE, words) else words
            sheet.list_ability(re.sub(r"^special (?=\w)", "", words), "attack")
        else:
            routines[-1].append(_keys(sheet, each, hit, aim))
    return routines


def _without_name(hit: str, name: str) -> str:
    """Of "1d12 + poison bite", the dice and the poison. Of "2d4 bite (lion)", only the dice."""
    own = _stems(name) | {"weapon"}
    hit = re.sub(r"\([^()]*\)", lambda remark: "" if _stems(remark[0]) & own else remark[0], hit)
    return " ".join(word for word in hit.split() if singular(word) not in own | {"or"})


def _keys(sheet: Sheet, listed: _Listed, hit: str, aim: Aim) -> dict[str, Any]:
    name = values.name(listed.name or "attack")
    weapon = weapon_in(name)
    is_ranged = (
        weapon.use in ("shot", "thrown")
        if weapon
        else bool(re.search(r"\b(?:spit|ray|spray)\b", name))
    )
    if not hit:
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
