"""The numbers of a block from Castles & Crusades, Basic Fantasy or an older game."""

import re
from functools import partial

from game.battle.model.house_rules import HouseRules
from game.files.books.fields.hit_dice import (
    HitDice,
    assume_challenge,
    read_hit_dice,
    read_hit_points,
)
from game.files.books.fields.nature import read_scores, read_size, read_specials, read_type
from game.files.books.fields.old_attacks import Aim, read_attacks
from game.files.books.fields.sheet import BlockError, Sheet
from game.files.books.fields.speeds import read_speeds
from game.files.toml import values

_PAIR = re.compile(r"(-?\d+) ?\[([+-]?\d+)\]")
_UNARMOURED = 10
_ONLY_HIT_BY = {"m": "magic", "s": "silver or magic"}
_LEVELS_A_BONUS = {"wizard|illusionist|mage|magic": 4, "rogue|thief|assassin": 3, "cleric|druid": 2}
_UNDEAD = re.compile(r"(?i)\b(?:all|other|are|is an?) undead\b")


def read_old_school(sheet: Sheet) -> None:
    _refuse_later_editions(sheet)
    sheet.read("size", "Size", read_size)
    if not sheet.read("type", "Type", read_type) and _UNDEAD.search(sheet.entry.prose):
        sheet.assumed("undead, by its description", type="undead")
    dice = read_hit_dice(sheet)
    read_hit_points(sheet, dice)
    printed, pair = re.match(r"-?\d{1,3}", sheet.peek("ac")), _PAIR.match(sheet.peek("ac"))
    is_low = printed is not None and int(printed[0]) < _UNARMOURED + ("thac0" in sheet.left)
    descends = bool(pair) or (is_low and not sheet.entry.layout.startswith("Castles"))
    sheet.need("ac", "Armour class", partial(_armour_class, descends=descends))
    if not sheet.read("speed", "Speed", partial(read_speeds, by_turn=descends)):
        sheet.assumed("30 ft", speed=30)
    sheet.read("abilities", "Abilities", read_scores)
    if not sheet.read("saves", "Primes", _primes):
        sheet.assumed("physical", primes="physical")
    sheet.about = "Saves"
    sheet.assumed("worked out from its hit dice and Primes")
    is_character = "class" in sheet.left
    read_attacks(sheet, _aim(sheet, dice, sum(map(int, pair.groups())) if pair else 20))
    read_specials(sheet)
    if re.search("[1-9]", sheet.peek("magic resistance")):
        sheet.read("magic resistance", "Special qualities", _magic_resistance)
    sheet.read("morale", "Morale", _morale)
    if not sheet.read("cr", "Challenge", _challenge):
        level = sheet.keys["level"]
        assume_challenge(sheet, dice._replace(number=dice.number + level // 2 * is_character))


def _refuse_later_editions(sheet: Sheet) -> None:
    """They share a few labels with the old games, but their attacks and saves would be made up."""
    has_dice = re.match(r"\d+ ?(?:each )?\(\d+(?:d\d| HD)", sheet.peek("hp"))
    if has_dice and not sheet.left.keys() & {"hd", "damage", "thac0"}:
        raise BlockError(
            f"line {sheet.left['hp'].line}: this looks like a block of 5th edition, Pathfinder or"
            " a late 3.5 book, whose layouts are not read: type it in as a new figure"
        )


def _armour_class(sheet: Sheet, text: str, *, descends: bool) -> None:
    found = _PAIR.match(text) or re.match(r"(-?\d+)", text)
    if not found:
        if not re.match(r"(?i)immune|can always|always|n/a|none|nil", text):
            raise ValueError('write a number, as in "14" or "5 [14]"')
        sheet.assumed(f"{_UNARMOURED}, since it gives no number", ac=_UNARMOURED)
        sheet.list_ability(text, "quality")
        return
    rest = text[found.end() :].strip()
    if found.re is _PAIR:
        ac = values.armour_class(max(map(int, found.groups())))
        sheet.understood(ac, ac=ac)
    elif descends:
        ac = values.armour_class(20 - int(found[1]))
        sheet.assumed(f"{ac}, for {found[1]} counting downwards", ac=ac)
    else:
        sheet.understood(found[1], ac=values.armour_class(found[1]))
    if mark := re.search(r"\(([ms])\)", rest):
        sheet.list_ability(f"hit only by {_ONLY_HIT_BY[mark[1]]} weapons", "quality")
        rest = rest.replace(mark[0], "")
    if re.search(r"(?i)only|immune", rest):
        sheet.list_ability(rest.strip("() "), "quality")
    else:
        sheet.unread(rest)


def _primes(sheet: Sheet, text: str) -> None:
    """Castles & Crusades names them. In other games, the class that it saves as stands for them."""
    words = set(re.findall(r"[a-z]+", text.casefold()))
    named = [short for word, short in values.ATTRIBUTES.items() if word in words]
    physical, mental = words & {"p", "physical", "both"}, words & {"m", "mental", "both"}
    if named:
        sheet.understood(", ".join(named), primes=named)
    elif sheet.entry.layout.startswith("Castles"):
        primes = "both" if physical and mental else "mental" if mental else "physical"
        primes = primes if physical or mental else "neither"
        sheet.understood(primes, primes=primes)
    else:
        casts = words & {"c", "cl", "cleric", "m", "mu", "magic"}
        primes = "neither" if words & {"nh", "nm", "normal"} else "mental" if casts else "physical"
        sheet.assumed(f"{primes}, for saving as {text}", primes=primes)
        sheet.note(text)


def _aim(sheet: Sheet, dice: HitDice, base: int) -> Aim:
    """`base` is what the two ways of counting an armour class add up to."""
    bonuses = [] if dice.bonus is None else [dice.bonus]

    def read(sheet: Sheet, text: str, *, is_thac0: bool) -> None:
        if not (found := _PAIR.match(text) or re.match(r"()([+-]?\d+)", text)):
            raise ValueError("write a number")
        number = int(found[2])
        bonuses.append(values.bonus(base - number if is_thac0 and not found[1] else number))
        sheet.understood(f"{bonuses[-1]:+}, for {sheet.field.label} {text}")

    sheet.read("thac0", "Attack bonus", partial(read, is_thac0=True))
    sheet.read("bonus", "Attack bonus", partial(read, is_thac0=False))
    calling = sheet.peek("class").casefold()
    scores, house = sheet.keys.get("abilities", {}), HouseRules()
    strength, dexterity = (
        house.attribute_modifier(n if isinstance(n := scores.get(key), int) else 10)
        for key in ("str", "dex")
    )
    if bonuses:
        return Aim(bonuses[-1], bonuses[-1], strength, bool(calling))
    every = next((n for names, n in _LEVELS_A_BONUS.items() if re.search(names, calling)), 1)
    bonus = int(dice.number) // every
    sheet.assumed(
        f"{bonus:+}, by its {'level, and then its attributes' if calling else 'hit dice'}"
    )
    return Aim(bonus + strength, bonus + dexterity, strength, bool(calling))


def _magic_resistance(sheet: Sheet, text: str) -> None:
    sheet.list_ability(f"magic resistance {text}", "quality")


def _morale(sheet: Sheet, text: str) -> None:
    """A score out of 20 is brought down to one out of 12."""
    found = re.search(r"\d+", text)
    score = int(found[0]) if found else 0
    if 2 <= score <= 12 and not text[0].isalpha():
        sheet.understood(score, morale=score)
    elif 3 <= score <= 20:
        sheet.assumed(f"{round(score * 0.6)}, for {score} out of 20", morale=round(score * 0.6))
    said = rf"^[A-Za-z]+ \({score}(?:-\d+)?\)|{score}"
    sheet.unread(re.sub(said, "", text, count=1) if "morale" in sheet.keys else text)


def _challenge(sheet: Sheet, text: str) -> None:
    rating = values.challenge_rating(text)
    sheet.understood(rating, cr=rating)
