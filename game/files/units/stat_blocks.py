"""The keys of a `[[figure]]` table that give a stat block's values, and back."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import Any, get_args

from msgspec.structs import asdict, replace

from game.battle.model.powers import Kind, Power
from game.battle.model.stats import (
    Attack,
    Attribute,
    CreatureType,
    ExtraDamage,
    Loading,
    Reminder,
    StatBlock,
)
from game.files.toml import values
from game.files.toml.tables import Table, listed
from game.files.units.powers import Powers, mention_of, read_kind, read_powers, read_rider
from game.grid.footprints import Size
from game.rules.traits.registry import TRAITS
from game.warbands.band import Typed
from game.warbands.making import MOST_SEMI_PRIMES

MOST_ATTACKS = MOST_REMINDERS = 50
LONGEST_TRAIT = 300
_NONE = "none"

MONSTER_PRIMES: dict[str, tuple[Attribute, ...]] = {
    "physical": ("str", "dex", "con"),
    "mental": ("int", "wis", "cha"),
    "both": get_args(Attribute),
    "neither": (),
}


def _attributes(value: object) -> tuple[Attribute, ...]:
    return tuple(dict.fromkeys(map(values.attribute, listed(value))))


def _primes(value: object) -> tuple[Attribute, ...]:
    words = {word: (short,) for word, short in values.ATTRIBUTES.items()} | MONSTER_PRIMES
    named = (short for word in listed(value) for short in words[values.one_of(word, words)])
    return tuple(dict.fromkeys(named))


def _semi_primes(value: object) -> tuple[Attribute, ...]:
    if len(named := _attributes(value)) > MOST_SEMI_PRIMES:
        raise ValueError(f"name at most {MOST_SEMI_PRIMES}")
    return named


def _immunities(value: object) -> tuple[Kind, ...]:
    return tuple(dict.fromkeys(map(read_kind, listed(value))))


def _extra(value: object) -> ExtraDamage:
    found = re.fullmatch(r"(.*\d)\s*([a-z][a-z ]*)?", values.name(value).casefold())
    if found is None:
        raise ValueError('write dice and a type of damage, as in "1d6 fire"')
    return ExtraDamage(values.damage(found[1]), found[2] or "")


STAT_PARSERS: dict[str, Callable[[object], object]] = {
    "hp": values.hit_points,
    "ac": values.armour_class,
    "speed": values.speed,
    **dict.fromkeys(("fly", "swim", "climb", "burrow"), values.speed),
    "touch_ac": values.armour_class,
    "grapple": values.bonus,
    "notes": values.text,
    "initiative": values.bonus,
    "size": partial(values.one_of, words=get_args(Size)),
    "level": values.level,
    "cr": values.challenge_rating,
    "primes": _primes,
    "semi_primes": _semi_primes,
    "immune": _immunities,
    "points": values.between(0, 1000),
    "wealth": values.gold,
    "custom": values.yes_or_no,
    "type": partial(values.one_of, words=get_args(CreatureType)),
    "most_dex": values.between(0, values.MOST_BONUS),
    "heavy_armour": values.yes_or_no,
    "base_attack": values.between(0, values.MOST_BONUS),
    "fortitude": values.bonus,
    "reflex": values.bonus,
    "will": values.bonus,
}
ATTACK_PARSERS: dict[str, Callable[[object], object]] = {
    "name": values.name,
    "bonus": values.bonus,
    "damage": values.damage,
    "range": values.weapon_range,
    "reach": values.reach,
    "thrown": values.yes_or_no,
    "count": values.attacks_a_round,
    "routine": lambda value: values.folded(values.text(value, values.LONGEST_NAME)),
    "called": values.yes_or_no,
    "threat": values.threat,
    "critical": values.critical,
    "natural": values.yes_or_no,
    "load": partial(values.one_of, words=get_args(Loading)),
    "reach_weapon": values.yes_or_no,
    "unarmed": values.yes_or_no,
    "touch": values.yes_or_no,
    "extra": lambda value: tuple(map(_extra, listed(value))),
    "types": lambda value: tuple(values.name(word).casefold() for word in listed(value)),
}
_REMINDER_PARSERS: dict[str, Callable[[object], object]] = {
    "name": values.name,
    "text": values.text,
    "quiet": values.yes_or_no,
}
ATTACK_KEYS = (*ATTACK_PARSERS, "power")
TYPED_KEYS = (
    *STAT_PARSERS,
    "attacks",
    "powers",
    "abilities",
    "check_bonuses",
    "reminders",
    *TRAITS,
)


def read_typed(table: Table, powers: Powers, but: Collection[str] = ()) -> dict[str, Any]:
    """The values that the table gives, by their names in a stat block."""
    typed = _parsed(table, {key: parse for key, parse in STAT_PARSERS.items() if key not in but})
    if both := sorted(set(typed.get("primes", ())) & set(typed.get("semi_primes", ()))):
        raise table.error(f"'{both[0]}' is in both primes and semi_primes")
    if traits := {key: table.need(key, partial(trait_text, key)) for key in TRAITS if key in table}:
        typed["traits"] = traits
    if "reminders" in table:
        tables = table.tables("reminders", "reminder", _REMINDER_PARSERS, MOST_REMINDERS)
        typed["reminders"] = tuple(
            replace(Reminder(each.need("name", values.name)), **_parsed(each, _REMINDER_PARSERS))
            for each in tables
        )
    if "attacks" in table:
        typed["attacks"] = _attacks(table, powers)
    if "powers" in table and "powers" not in but:
        typed["powers"] = read_powers(table, powers)
    if "abilities" in table and "abilities" not in but:
        typed["abilities"] = read_abilities(table, values.ability_score)
    if "check_bonuses" in table:
        typed["check_bonuses"] = read_abilities(table, values.bonus, "check_bonuses")
    return typed


def trait_text(key: str, value: object) -> str:
    """As it is stored. Empty for "none", which takes away a trait that the unit has."""
    if isinstance(value, bool):
        value = "yes" if value else _NONE
    elif isinstance(value, dict):
        value = ", ".join(f"{word} {amount}" for word, amount in value.items())
    elif isinstance(value, list):
        value = ", ".join(map(str, value))
    text = values.text(value, LONGEST_TRAIT)
    return "" if values.folded(text) == _NONE else str(TRAITS[key](text))


def _parsed(table: Table, parsers: dict[str, Callable[[object], object]]) -> dict[str, Any]:
    return {key: table.need(key, parse) for key, parse in parsers.items() if key in table}


def read_abilities(
    figure: Table, parse: Callable[[object], int], name: str = "abilities"
) -> dict[Attribute, int]:
    table = figure.table(name, values.ATTRIBUTES)
    scores: dict[Attribute, int] = {}
    for key in table.raw:
        if (attribute := values.ATTRIBUTES[key]) in scores:
            raise table.error(f"'{attribute}' is given twice")
        scores[attribute] = table.need(key, parse)
    return scores


def _attacks(figure: Table, powers: Powers) -> tuple[Attack, ...]:
    tables = figure.tables("attacks", "attack", ATTACK_KEYS, MOST_ATTACKS)
    return tuple(read_attack(table, powers) for table in tables)


def read_attack(table: Table, powers: Powers, name: str = "attack") -> Attack:
    plain = Attack(name, 0, table.need("damage", values.damage))
    attack = replace(plain, **_parsed(table, ATTACK_PARSERS))
    if attack.thrown and not attack.is_ranged:
        raise table.error(f"the {attack.name} is thrown, so it needs a 'range'")
    return replace(attack, power=read_rider(table, powers)) if "power" in table else attack


def powers_of(stats: StatBlock) -> list[Power]:
    return [*stats.powers, *(attack.power for attack in stats.attacks if attack.power)]


def powers_in(typed: Typed) -> Iterator[Power]:
    yield from typed.get("powers", ())
    yield from (attack.power for attack in typed.get("attacks", ()) if attack.power)


def typed_keys(typed: Typed, powers: Powers) -> dict[str, Any]:
    keys = {key: list(v) if isinstance(v, tuple) else v for key, v in typed.items()}
    if keys.pop("attacks", None) is not None:
        keys["attacks"] = [_attack_keys(attack, powers) for attack in typed["attacks"]]
    if keys.pop("traits", None):
        keys |= {key: text or _NONE for key, text in typed["traits"].items()}
    if "reminders" in keys:
        keys["reminders"] = [
            {key: value for key, value in asdict(reminder).items() if value}
            for reminder in typed["reminders"]
        ]
    if "abilities" in keys:
        keys["abilities"] = {k: values.score_as_typed(n) for k, n in typed["abilities"].items()}
    if "powers" in keys:
        keys["powers"] = [mention_of(power, powers) for power in typed["powers"]]
    return keys


def _attack_keys(attack: Attack, powers: Powers) -> dict[str, Any]:
    usual = asdict(Attack(attack.name, attack.bonus, attack.damage))
    rest = {key: value for key, value in asdict(attack).items() if value != usual[key]}
    if attack.extra:
        rest["extra"] = [f"{each.dice} {each.type}".strip() for each in attack.extra]
    if attack.power:
        rest["power"] = mention_of(attack.power, powers)
    # A save may hold a negative number, which every hit plays as 1 and no file may give.
    damage = "1" if not attack.damage.sides and attack.damage.bonus < 0 else str(attack.damage)
    return {"name": attack.name, "bonus": attack.bonus, "damage": damage} | rest
