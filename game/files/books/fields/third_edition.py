"""The numbers of a 3.5 block."""

import re

from game.files.books.fields.damage import singular
from game.files.books.fields.hit_dice import assume_challenge, read_hit_dice, read_hit_points
from game.files.books.fields.nature import read_kind, read_list, read_scores, read_specials
from game.files.books.fields.sheet import NOTHING, Sheet
from game.files.books.fields.speeds import read_speeds
from game.files.books.fields.third_attacks import read_attacks
from game.files.toml import values

_SIGNED = r"[+-]? ?\d+"
_SAVES = {"fortitude": "con", "reflex": "dex", "will": "wis"}
_SAVE = re.compile(rf"(?i)\b(fort|ref|will)[a-z]*\.?:? ?({_SIGNED}|-)\**")
_REACH_BY_SIZE = {"large": 10, "huge": 15, "gargantuan": 20, "colossal": 30}
_REACH_BY_SIZE |= dict.fromkeys(("fine", "diminutive", "tiny"), 0)


def read_third_edition(sheet: Sheet) -> None:
    sheet.read("kind", "Size", read_kind)
    dice = read_hit_dice(sheet)
    read_hit_points(sheet, dice)
    sheet.read("initiative", "Initiative", _initiative)
    sheet.need("speed", "Speed", read_speeds)
    sheet.need("ac", "Armour class", _armour_class)
    sheet.read("base attack", "Base attack", _base_attack)
    sheet.read("grapple", "Grapple", _grapple)
    reaches = {"": _REACH_BY_SIZE.get(sheet.keys.get("size", ""), 5)}
    if not sheet.read("reach", "Reach", lambda _, text: reaches.update(_reaches(sheet, text))):
        sheet.assumed(f"{reaches['']} ft, by its size")
    sheet.read("abilities", "Abilities", read_scores)
    if not sheet.read("saves", "Saves", _saves):
        sheet.assumed("worked out from its hit dice")
    read_attacks(sheet, reaches)
    if "feat" in sheet.left.get("skills", ("",))[0].casefold():
        sheet.read("skills", "Feats", _skills_and_feats)
    read_specials(sheet)
    if not sheet.read("cr", "Challenge", _challenge) or "cr" not in sheet.keys:
        assume_challenge(sheet, dice)
    _assume_primes(sheet)


def _initiative(sheet: Sheet, text: str) -> None:
    if found := re.match(_SIGNED, text):
        sheet.understood(found[0], initiative=values.bonus(found[0]))
    sheet.unread(text[found.end() if found else 0 :])


def _armour_class(sheet: Sheet, text: str) -> None:
    if not (found := re.match(r"\d+", text.removeprefix("AC "))):
        raise ValueError('write a number first, as in "15, touch 11"')
    sheet.understood(found[0], ac=values.armour_class(found[0]))
    if touch := re.search(r"(?i)touch:? ?(-?\d+)", text):
        sheet.about = "Touch AC"
        sheet.understood(touch[1], touch_ac=values.armour_class(max(0, int(touch[1]))))
    if re.search(r"\bor \d", text):
        sheet.assumed(f"the first of those in {text}")
        sheet.note(text)


def _base_attack(sheet: Sheet, text: str) -> None:
    attack, slash, grapple = text.partition("/")
    if not (found := re.match(_SIGNED, attack)):
        raise ValueError('write bonuses, as in "+4/+9"')
    sheet.understood(found[0], base_attack=max(0, values.bonus(found[0])))
    if slash:
        sheet.about = "Grapple"
        _grapple(sheet, grapple.strip())


def _grapple(sheet: Sheet, text: str) -> None:
    if found := re.match(_SIGNED, text):
        sheet.understood(found[0], grapple=values.bonus(found[0]))
    sheet.unread(text[found.end() if found else 0 :])


def _reaches(sheet: Sheet, text: str) -> dict[str, int]:
    if not (own := re.search(r"(?<!\d)/ ?(\d+)", text)):
        sheet.unread(text)
        return {}
    longer = re.findall(r"(\d+) ?f(?:ee)?t\.? with ([a-z ]+)", text.casefold())
    named = {singular(word): int(feet) for feet, words in longer for word in words.split()}
    sheet.understood(text[own.start(1) :])
    return {word: feet for word, feet in named.items() if word not in ("and", "or", "a")} | {
        "": int(own[1])
    }


def _saves(sheet: Sheet, text: str) -> None:
    printed = _SAVE.findall(re.sub(r"\([^()]*\)", "", text))
    saves = {name[0].casefold(): "0" if bonus == "-" else bonus for name, bonus in printed}
    if len(printed) != len(_SAVES) or len(saves) != len(_SAVES):
        raise ValueError('write all three, as in "Fort +4, Ref +1, Will -1"')
    keys = {name: values.bonus(saves[name[0]]) for name in _SAVES}
    sheet.understood(", ".join(f"{name.capitalize()} {n:+}" for name, n in keys.items()), **keys)
    sheet.unread(_SAVE.sub("", text))


def _skills_and_feats(sheet: Sheet, text: str) -> None:
    skills, _, feats = text.rpartition(";") if re.search(r"[+-]\d", text) else ("", "", text)
    if re.search(r"[+-]\d", feats):
        skills, feats = text, ""
    sheet.note(skills)
    read_list(sheet, feats, "feat")


def _challenge(sheet: Sheet, text: str) -> None:
    if found := re.match(r"\d+(?: ?/ ?\d+)?", text):
        rating = values.challenge_rating(found[0])
        sheet.understood(rating, cr=rating)
    if text.casefold() not in NOTHING:
        sheet.unread(text[found.end() if found else 0 :])


def _assume_primes(sheet: Sheet) -> None:
    """A good save is one that is nearer to the good progression than to the poor."""
    level, scores = sheet.keys["level"], sheet.keys.get("abilities", {})

    def is_good(save: str) -> bool:
        score = scores.get(_SAVES[save])
        base = sheet.keys.get(save, 0) - ((score - 10) // 2 if isinstance(score, int) else 0)
        return bool(2 * base > 2 + level // 2 + level // 3)

    physical, mental = is_good("fortitude") or is_good("reflex"), is_good("will")
    primes = "both" if physical and mental else "mental" if mental else "physical"
    sheet.lacks("Primes")
    sheet.assumed(f"{primes}, by its good saves", primes=primes)
