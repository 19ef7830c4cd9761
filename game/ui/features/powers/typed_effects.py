"""An effect from whatever the GM types. What is not understood stays, as its name."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from msgspec.structs import replace

from game.battle.model.conditions import CONDITIONS, SPELLINGS
from game.battle.model.effects import Effect
from game.battle.model.figure import Figure
from game.files.toml import values
from game.files.units.effects import HIGHEST_ESCAPE, MOST_LEVELS
from game.files.units.powers import Powers
from game.rules.combat.power_phrases import known_effects

_ABILITY = "|".join(values.ATTRIBUTES)
_BONUSES = {
    "attack": r"(?:to |on )?(?:hit|attacks?)",
    "ac": r"(?:to )?ac",
    "saves": r"(?:to |on )?saves?",
    "damage": r"(?:to |on )?damage",
}
_SIGNED = r"[+\-−–] ?\d+"


class Typed(NamedTuple):
    effect: Effect
    rounds: int | None
    """None if the words do not say."""


class _Words:
    def __init__(self, typed: str) -> None:
        self.rest = typed

    def take(self, pattern: str) -> list[Any]:
        """The groups of every match, which are then gone."""
        whole = re.compile(rf"(?i)(?<![\w+-])(?:{pattern})(?!\w)")
        found, self.rest = whole.findall(self.rest), whole.sub(" ", self.rest)
        return found


def read_effect(typed: str, known: Powers, figures: Iterable[Figure] = ()) -> Typed:
    """`figures` may be named as its source. Raises ValueError for a number out of bounds.

    >>> read_effect("Hasted +1 AC for 2 rounds", {}) == (Effect("Hasted", ac=1), 2)
    True
    """
    words = _Words(values.name(typed))
    rounds = [int(number) for number in words.take(r"(?:for )?(\d{1,3}) ?(?:rounds?|rds?)")]
    if 0 in rounds:
        raise ValueError("it must last at least a round")
    given = _abilities(words)
    for key, pattern in _BONUSES.items():
        if numbers := words.take(rf"({_SIGNED}) {pattern}"):
            given[key] = sum(map(values.bonus, numbers))
    name = re.sub(r"(?i)^(?:[\s,;]|and\b)+|(?:[\s,;]|\band)+$", "", " ".join(words.rest.split()))
    effect = replace(_named(name, known, figures, plain=bool(given)), **given)
    if not effect.name:
        effect = replace(effect, name="hindered" if effect.is_harmful else "aided")
    return Typed(effect, rounds[-1] if rounds else None)


def _abilities(words: _Words) -> dict[str, Any]:
    """Damage and drain are so called, or have dice. Any other change ends with the effect."""
    is_drain = re.search(r"(?i)\bdrain", words.rest)
    lost = words.take(rf"-?(\d*d\d+(?:\+\d+)?) ({_ABILITY})(?: damage)?")
    lost += words.take(rf"-?(\d+) ({_ABILITY}) damage")
    lost += words.take(rf"[\-−–]?(\d+) ({_ABILITY})") if is_drain else []
    changes = words.take(rf"({_SIGNED}) ({_ABILITY})")
    changes += [(n, key) for key, n in words.take(rf"({_ABILITY}) ({_SIGNED})")]
    levels = words.take(r"(\d+) negative levels?")
    given = {
        "ability_drain" if is_drain else "ability_damage": tuple(
            (values.attribute(key), values.dice(dice)) for dice, key in lost if dice.strip("0")
        ),
        "scores": tuple((values.attribute(key), values.bonus(n)) for n, key in changes),
        "levels": sum(values.whole_number(n, 1, MOST_LEVELS) for n in levels),
    }
    return {key: value for key, value in given.items() if value}


def _named(name: str, known: Powers, figures: Iterable[Figure], *, plain: bool) -> Effect:
    """With `plain`, the GM has given numbers, which a power's own must not add to."""
    folded = name.casefold()
    first, _, rest = folded.partition(" ")
    folded = "asleep" if folded == "sleep" else folded
    if condition := SPELLINGS.get(folded):
        return Effect(condition, condition)
    power = known.get(values.folded(name))
    effect = (power and power.effect) or known_effects(known).get(folded, (None,))[0]
    if effect and (effect.condition or not plain):
        return effect
    if first.rstrip(",") not in CONDITIONS:
        return Effect(name)
    source = next((f.id for f in figures if rest.partition(" ")[2] == f.name.casefold()), None)
    dc = re.search(r"\bdc ?(\d+)", rest)
    escape = values.whole_number(dc[1], 1, HIGHEST_ESCAPE) if dc else None
    return Effect(name, SPELLINGS[first.rstrip(",")], source=source, escape=escape)
