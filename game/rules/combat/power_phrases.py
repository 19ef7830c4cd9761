"""A power from a line that the GM types, such as "6d6, Dex save for half"."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from game.battle.model.conditions import CONDITIONS, SPELLINGS
from game.battle.model.dice import parse_dice
from game.battle.model.effects import Effect
from game.battle.model.hazards import COVERINGS
from game.battle.model.powers import (
    ATTRIBUTES,
    HIGHEST_DC,
    KIND_SPELLINGS,
    LARGEST_AREA,
    Attribute,
    Kind,
    Power,
)
from game.grid.cells import CELL_FEET
from game.util.typed import FEET, did_you_mean, folded, one_of, whole_number
from game.util.typed import name as as_name

_SAVES: dict[str, Attribute] = ATTRIBUTES | {
    "fortitude": "con", "fort": "con", "reflex": "dex", "ref": "dex", "will": "wis",
}  # fmt: skip
"""Every rule set's words are understood under any."""
_ATTRIBUTE = "|".join(_SAVES)
_DICE = r"(?:\d*d\d+|\d+(?:-| - | to )\d+(?!d))(?: ?[+-] ?\d*d?\d+)*"
_AMOUNT = rf"{_DICE}|\d+"
_SAVE = r"(?:saves?|saving throws?)"
_BONUSES = {
    "attack": r"(?:to |on )?(?:hit|attacks?)",
    "ac": r"(?:to )?ac",
    "saves": r"(?:to |on )?saves?",
    "damage": r"(?:to|on) damage",
}
_FILLERS = (
    "a all and are becomes caught damage dmg else everyone fall falls for hp if is knocked"
    " negates of on or points success takes take the them to"
    " bludgeoning crushing falling piercing slashing"  # No defence asks the shape of a power.
)
_SAME_AS = {"sleep": "asleep", "sleeps": "asleep", "paralysed": "held", "paralyzed": "held"}
_SAME_AS |= SPELLINGS
_COVERING_WORDS = {"webs": "web", "fire": "flames", "smoke": "fog", "gas": "fumes", "oil": "grease"}
_USUAL_ROUNDS = 10
_DC_AT_LEVEL_0 = 12
"""For rules that save against a level in place of a DC."""
_MOST = 100
"""Of a level or a bonus."""
_LONGEST_LABEL = 2


class _Line:
    """Gives up each part once, so that what is left at the end was not understood."""

    def __init__(self, typed: str) -> None:
        self.rest = " ".join(re.sub("[−–—]", "-", typed.casefold()).split())

    def take(self, *patterns: str) -> str | None:
        """The first group of the first pattern that is found."""
        for pattern in patterns:
            if found := re.search(rf"(?<![\w+-])(?:{pattern})(?!\w)", self.rest):
                self.rest = f"{self.rest[: found.start()]};{self.rest[found.end() :]}"
                return found[1]
        return None

    def words(self) -> list[str]:
        return [w for w in re.findall(r"[^\s,;.()]+", self.rest) if w not in _FILLERS.split()]


def parse_power(typed: str, known: Mapping[str, Power]) -> Power:
    """Also takes a known power's name. Raises ValueError with what to mend.

    >>> power = parse_power("Pit: 2d6, Dex save for half", {})
    >>> power.name, str(power.damage), power.save, power.on_save
    ('Pit', '2d6', 'dex', 'half')
    """
    if power := known.get(folded(typed)):
        return power
    name, _, phrase = typed.rpartition(":")
    line = _Line(phrase)
    given = _area(line) | _leaving(line) | _saving(line)
    bonuses = {
        key: _bonus(number)
        for key, words in _BONUSES.items()
        if (number := line.take(rf"([+-] ?\d+) {words}"))
    }
    if line.take(rf"(?:{_AMOUNT}) ?(turns?|min(?:ute)?s?|hours?|days?|sec(?:ond)?s?)"):
        raise ValueError('give the time in rounds, as in "for 10 rounds"')
    if line.take(rf"\d+ ?-?({FEET})"):
        raise ValueError('a distance needs its shape, as in "20 ft burst"')
    given |= _amounts(line)
    if number := line.take(r"([+-] ?\d+) damage"):
        bonuses["damage"] = _bonus(number)
    if not given["damage"] and (number := line.take(r"(\d+)")):
        given["damage"] = parse_dice(number)
    kind = line.take(f"({'|'.join(KIND_SPELLINGS)})") if given["damage"] else None
    effect, its_kind = _effect(line.words(), bonuses, bool(given["duration"]), known)
    given["kind"] = KIND_SPELLINGS[kind] if kind else its_kind
    power = Power("", effect=effect, **given)
    _check(power)
    return replace(power, name=as_name(name) if name.strip() else _name_for(power))


def parse_harm(typed: str) -> Power:
    """What a trap does. Raises ValueError with what to mend.

    >>> harm = parse_harm("2d6, Reflex DC 15 for half, prone")
    >>> str(harm.damage), harm.save, harm.dc, harm.effect.name
    ('2d6', 'dex', 15, 'prone')
    """
    power = parse_power(typed, {})
    if power.area not in (None, "burst"):
        raise ValueError('a trap strikes whoever enters it, or all in a burst: "10 ft burst"')
    return power


def _bonus(typed: str) -> int:
    return whole_number(typed, -_MOST, _MOST)


def _area(line: _Line) -> dict[str, Any]:
    found = line.take(r"(\d+ ?-?(?:ft\.?|feet|foot|')? ?(?:burst|radius|cone|line))")
    if found is None:
        return {}
    feet, shape = re.findall(r"^\d+|burst|radius|cone|line", found)
    size = whole_number(feet, CELL_FEET, LARGEST_AREA)
    return {"area": shape.replace("radius", "burst"), "size": size}


def _leaving(line: _Line) -> dict[str, Any]:
    """As in "leaves fog 5 rounds", and whether it is a "spell"."""
    given: dict[str, Any] = {"spell": True} if line.take("(spell)") else {}
    found = line.take(rf"leaves? (?:an? )?(\w+(?: (?:for )?(?:{_AMOUNT}) ?(?:rounds?|rds?))?)")
    if found is None:
        return given
    word, _, time = found.partition(" ")
    rounds = re.search(_AMOUNT, time)
    lasts = parse_dice(rounds[0] if rounds else str(_USUAL_ROUNDS))
    leaves = one_of(_COVERING_WORDS.get(word, word), COVERINGS)
    return given | {
        "leaves": leaves,
        "lasts": lasts,
    }


def _saving(line: _Line) -> dict[str, Any]:
    save = line.take(
        rf"({_ATTRIBUTE}) {_SAVE}",
        rf"{_SAVE} (?:vs\.? |against )?({_ATTRIBUTE})",
        f"({_ATTRIBUTE})",
    )
    half = line.take(rf"(half|halves)(?: damage)?(?: on (?:a )?{_SAVE})?")
    dc = level = None
    if number := line.take(r"dc ?(\d+)"):
        dc = whole_number(number, 1, HIGHEST_DC)
        level = max(0, dc - _DC_AT_LEVEL_0)
    if number := line.take(r"level ?(\d+)"):
        level = whole_number(number, 0, _MOST)
    line.take("(no save)")
    return {
        "save": save and _SAVES[save],
        "on_save": "half" if half else "none",
        "level": level,
        "dc": dc,
    }


def _amounts(line: _Line) -> dict[str, Any]:
    found = {
        "duration": line.take(rf"({_AMOUNT}) ?(?:rounds?|rds?)"),
        "healing": line.take(rf"({_AMOUNT}) (?:hp )?heal(?:ing)?", rf"heal(?:s|ing)? ({_AMOUNT})"),
        "damage": line.take(f"({_DICE})"),
    }
    return {key: typed and parse_dice(typed) for key, typed in found.items()}


def known_effects(known: Mapping[str, Power]) -> dict[str, tuple[Effect, Kind | None]]:
    """The conditions, and every effect that a power gives, with that power's kind."""
    plain = {name: (Effect(name, name), None) for name in CONDITIONS}
    given = {p.effect.name.casefold(): (p.effect, p.kind) for p in known.values() if p.effect}
    return given | plain


def _effect(
    words: list[str], bonuses: dict[str, Any], timed: bool, known: Mapping[str, Power]
) -> tuple[Effect | None, Kind | None]:
    """A word of the GM's own names a bonus, or a reminder that only counts rounds."""
    effects, name = known_effects(known), " ".join(_SAME_AS.get(word, word) for word in words)
    if name in effects:
        return replace(effects[name][0], **bonuses), effects[name][1]
    if not name:
        label = "hindered" if min(bonuses.values(), default=0) < 0 else "aided"
        return Effect(label, **bonuses) if bonuses else None, None
    if any(re.fullmatch(_SAVE, word) for word in words):
        raise ValueError("say which save, such as Dex or Reflex")
    strange = next((word for word in words if _SAME_AS.get(word, word) not in effects), None)
    if strange is None:
        raise ValueError("give one condition at a time")
    mend = did_you_mean(strange, [*effects, *known, "save", "half", "healing", "rounds"])
    is_label = len(words) <= _LONGEST_LABEL and all(w.isalpha() and w not in effects for w in words)
    if is_label and (bonuses or timed):
        return Effect(as_name(name), **bonuses), None
    raise ValueError(f"'{strange}' is not understood{mend}")


def _check(power: Power) -> None:
    amounts = [dice for dice in (power.damage, power.healing, power.duration, power.lasts) if dice]
    if not (power.damage or power.healing or power.effect or power.leaves):
        raise ValueError("say what it does: damage, healing, a condition or a bonus")
    if power.on_save == "half" and not (power.save and power.damage):
        raise ValueError("half needs damage and a save")
    if power.duration and not power.effect:
        raise ValueError("say what lasts that long")
    if any(dice.highest < 1 for dice in amounts):
        raise ValueError("every amount must be at least 1")


def _name_for(power: Power) -> str:
    if power.damage:
        return power.kind or "a blast"
    if power.leaves:
        return COVERINGS[power.leaves].name
    return "a spell" if power.effect else "healing"
