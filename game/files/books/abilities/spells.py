"""Links the spells of a list to the bundled powers of their names."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from game.battle.model.powers import Power
from game.files.books.abilities import measures
from game.files.books.abilities.draft import Draft, Keys, NotRead
from game.files.books.abilities.passage import plain
from game.files.toml import values
from game.files.units.powers import bundled_powers, power_keys

_HEAD = re.compile(r"(at will|\d/(?:day|week)|\b\d(?:st|nd|rd|th)?) ?[—-] ?(?!level)")
_SPELL = re.compile(r"((?:[^,;.(]|\([^()]{0,200}\)){1,300})")
_SPELLINGS = {
    "mage armor": "mage armour", "color spray": "colour spray", "acid arrow": "acid bolt",
    "blindness/deafness": "blindness", "searing light": "searing ray",
    "obscuring mist": "fog cloud",
}  # fmt: skip
_NAMESAKES = ("heal", "hold", "ward", "drain", "lightning")
"""Bundled powers that are not the spells of these names."""
_DICE_BY_LEVEL = {
    "fireball": 10, "lightning bolt": 10, "cone of cold": 15,
    "burning hands": 5, "shocking grasp": 5,
}  # fmt: skip
"""A die for each caster level, up to so many."""
_ROUND_A_LEVEL = ("slow", "haste", "fear")
_FOR_MINUTES = ("charm person", "sleep", "fog cloud")
_WHAT_IT_DOES = ("kind", "effect", "duration", "only", "highest_level", "also")


class _Spell(NamedTuple):
    head: str
    """As in "3/day" or "2nd"."""
    name: str
    remark: str


def spell_list(draft: Draft) -> None:
    words = draft.words
    stated = words.has(r"caster level (\d\d?)|(\d\d?)\w\w-? ?level (?!spell)")
    level = int(stated[1] or stated[2]) if stated else draft.level
    slots = words.has(r"spells (known|prepared)(?: per day)? \((\d[\d/+]*)")
    base = words.has(r"dc (\d\d) ?\+ ?spell level")
    linked, left = dict[str, Keys](), list[str]()
    for spell in _listed(words.sentences):
        power = _known(spell.name)
        # A remark may set an age or a form that this one lacks.
        if power is None or not re.fullmatch(
            r"(?:dc \d+|\d|self only|1 ray only|[,; ])*", spell.remark
        ):
            left.append(spell.name)
            continue
        keys = _cast(power, level, spell.remark) | _uses(
            spell, is_shared=bool(slots and slots[1] == "known")
        )
        if dc := re.search(r"dc (\d+)", spell.remark):
            keys |= {"dc": int(dc[1])} if power.save else {}
        elif base and power.save and "/" not in spell.head and spell.head[0].isdigit():
            keys["dc"] = int(base[1]) + int(spell.head[0])
        first = linked.setdefault(power.name, keys)
        if first is not keys and "at will" not in (first["uses"], keys["uses"]):
            first["uses"] += keys["uses"]
    owned = {power["name"] for power in draft.keys.get("powers", ())}
    if not linked:
        raise NotRead
    draft.keys.setdefault("powers", []).extend(k for name, k in linked.items() if name not in owned)
    if slots and slots[1] == "known":
        counts = re.findall(r"(?:^|/)(\d+)", slots[2])
        draft.keys["spells_per_day"] = ", ".join(f"{n}: {each}" for n, each in enumerate(counts))
    draft.assumed.append(f"Battlemat's own {', '.join(linked)}, at caster level {level}")
    if left:
        draft.left_out.append(f"{', '.join(dict.fromkeys(left))}.")
    words.pass_over(
        rf"{_HEAD.pattern}|caster level|\bcasts? (?:\w+ )?spells|domain|spells prepared"
    )


def one_spell(draft: Draft) -> None:
    """An ability that is named after a spell, and works as it does."""
    words, power = draft.words, _known(draft.name)
    if power is None or not words.take(r"as the (?:\w+ ){0,3}spell|same as the spell"):
        raise NotRead
    level, saving = words.take(r"caster level (\d\d?)"), measures.save(draft)
    keys = _cast(power, int(level[1]) if level else draft.level, "") | {"uses": "at will"}
    if found := words.take(rf"(?:lasts|duration of|for) {measures.SPAN}"):
        keys["duration"] = measures.rounds(found[1], found[2]) or "none"
    if found := words.take(r"range of (\d+) ft"):
        keys["range"] = int(found[1])
    dc = {"dc": saving["dc"]} if saving and power.save else {}
    draft.keys.setdefault("powers", []).append(keys | dc | measures.uses(words))


def grant_of(draft: Draft) -> _Spell | None:
    """Where a list in its text gives the uses of an ability that its stat block only names."""
    lines = (plain(line) for line in draft.entry.prose.splitlines() if "Abilities:" in line)
    named = [spell for spell in _listed(list(lines)) if spell.name == draft.name]
    return named[-1] if named and len(draft.words.sentences) == 1 else None


def granted_spell(draft: Draft) -> None:
    """Its area may grow with its user's age."""
    spell, power = grant_of(draft), _known(draft.name)
    if not (spell and power):
        raise NotRead
    keys = _cast(power, draft.level, "") | _uses(spell, is_shared=False)
    keys |= {"lasts": measures.LONGEST_TIMED} if power.name in _FOR_MINUTES else {}
    remark = re.sub(r"^[a-z ]{1,20} or older;? ?", "", spell.remark)
    listed = " ".join(each.listed for each in draft.entry.listed)
    radius = re.fullmatch(r"radius (\d+) ft per age category", remark)
    if radius and (age := re.search(r"age category (\d+)", listed)):
        keys["size"] = int(radius[1]) * int(age[1])
    elif remark:
        raise NotRead
    draft.keys.setdefault("powers", []).append(keys)
    draft.assumed.append(f"Battlemat's own {power.name}")


def feather_fall(draft: Draft) -> None:
    spell = grant_of(draft)
    often = _uses(spell, is_shared=False) if spell else measures.uses(draft.words)
    uses = often.get("uses", "at will")
    draft.keys["feather_fall"] = True if uses == "at will" else f"{uses}/day"


def choice_of_spells(draft: Draft) -> list[Keys]:
    """For an ability that has the effect of one of several spells: what each does."""
    words = draft.words
    found = words.has(
        r"or be affected by ((?:[a-z ]{1,20}, ){1,5}or [a-z ]{1,20}) \(caster level (\d+)"
    )
    powers = [_known(name) for name in re.split(r", (?:or )?", found[1])] if found else []
    if not (found and all(power and power.effect for power in powers)):
        return []
    words.take(found.re.pattern)
    words.pass_over(r"^\w+ can play a variety of|^usually, only one")
    words.take(r"\(except \w+\)")
    saving, choices = measures.save(draft), []
    for power in filter(None, powers):
        keys = power_keys(power) | _cast(power, int(found[2]), "")
        keys |= {"duration": "none"} if power.name in _FOR_MINUTES else {}
        does = {key: keys[key] for key in _WHAT_IT_DOES if key in keys}
        choices.append(does | saving | {"name": f"{draft.name} ({power.name})"})
    draft.assumed.append(f"Battlemat's own {found[1]}")
    return choices


def _listed(sentences: list[str]) -> Iterator[_Spell]:
    for sentence in sentences:
        _, *parts = _HEAD.split(re.sub(r"^.{0,200}spell level\)", "", sentence))
        for head, names in zip(parts[::2], parts[1::2], strict=True):
            for item in _SPELL.findall(names.partition(". ")[0]):
                name, _, remark = item.replace("*", "").partition("(")
                if name.strip():
                    yield _Spell(head, name.strip(), remark.strip(" )"))


def _known(name: str) -> Power | None:
    name = _SPELLINGS.get(name, name)
    return None if name in _NAMESAKES else bundled_powers().get(values.folded(name))


def _cast(power: Power, level: int, remark: str) -> Keys:
    is_resisted = power.spell or (power.spell_level is None and not power.leaves)
    keys: Keys = {"name": power.name, "level": level, "spell": is_resisted, "spell_level": "none"}
    if power.name in _DICE_BY_LEVEL and power.damage:
        keys["damage"] = f"{max(1, min(level, _DICE_BY_LEVEL[power.name]))}d{power.damage.sides[0]}"
    elif power.name == "magic missile":
        darts = max(1, min(5, (level + 1) // 2))
        keys["damage"] = f"{darts}d4+{darts}"
    elif power.name.endswith(" wounds") and (dice := power.healing or power.damage):
        dealt = f"{len(dice.sides)}d8+{min(level, 5 * len(dice.sides))}"
        keys["healing" if power.healing else "damage"] = dealt
    elif power.name in _ROUND_A_LEVEL:
        keys["duration"] = max(1, level)
    return keys | ({"range": "self"} if "self only" in remark and not power.area else {})


def _uses(spell: _Spell, *, is_shared: bool) -> Keys:
    if spell.head == "at will":
        return {"uses": "at will"}
    if "/" in spell.head:
        return {"uses": int(spell.head[0])}
    if is_shared:
        return {"uses": "at will", "spell_level": int(spell.head[0])}
    return {"uses": int(spell.remark) if spell.remark.isdigit() else 1}
