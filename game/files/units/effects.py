"""A power's `effect` key, and back."""

import re
from collections.abc import Callable, Iterator
from typing import Any, get_args

from msgspec.structs import asdict

from game.battle.model.conditions import SPELLINGS, Attribute, Condition
from game.battle.model.dice import Dice
from game.battle.model.effects import Effect, Losses
from game.battle.model.powers import KIND_SPELLINGS
from game.files.toml import values
from game.files.toml.tables import Table, listed

HIGHEST_ESCAPE = 60
MOST_LEVELS = 20


def _condition(value: object) -> Condition:
    word = SPELLINGS.get(values.folded(str(value)), value)
    condition: Condition = values.one_of(word, get_args(Condition))
    return condition


def _by_ability(value: object, example: str) -> Iterator[tuple[Attribute, str]]:
    for part in listed(value):
        found = re.fullmatch(r"(.*\d) *([A-Za-z]+)", values.text(part, values.LONGEST_NAME))
        if found is None:
            raise ValueError(f'write each amount and then its ability, as in "{example}"')
        yield values.attribute(found[2]), found[1]


def _scores(value: object) -> tuple[tuple[Attribute, int], ...]:
    return tuple((key, values.bonus(n)) for key, n in _by_ability(value, "+4 str, -2 dex"))


def _losses(value: object) -> Losses:
    losses = tuple((key, values.dice(n)) for key, n in _by_ability(value, "1d6 str, 1 con"))
    if any(dice.highest < 1 for _, dice in losses):
        raise ValueError('write what is lost without a minus, as in "2 con"')
    return losses


def _damage(value: object) -> tuple[Dice, str]:
    dice, _, last = values.text(value, values.LONGEST_NAME).rpartition(" ")
    kind = KIND_SPELLINGS.get(values.folded(last), "")
    return values.damage(dice if kind else value), kind


EFFECT_PARSERS: dict[str, Callable[[object], object]] = {
    "name": values.name,
    "condition": _condition,
    "attack": values.bonus,
    "damage": values.bonus,
    "ac": values.bonus,
    "saves": values.bonus,
    "ends_on_damage": values.yes_or_no,
    "ends_on_attack": values.yes_or_no,
    "escape": values.between(1, HIGHEST_ESCAPE),
    "scores": _scores,
    "ability_damage": _losses,
    "ability_drain": _losses,
    "levels": values.between(0, MOST_LEVELS),
    "disease": lambda value: values.text(value, 300),
    "kills": values.yes_or_no,
    "each_round": _damage,
    "ends_on_healing": values.yes_or_no,
    "ends_on_hit": values.yes_or_no,
    "ends_on_action": values.yes_or_no,
}
USUAL_NAMES = {
    "ability_damage": "weakened",
    "ability_drain": "drained",
    "levels": "drained",
    "kills": "slain",
}


def read_effect(power: Table) -> Effect | None:
    if not isinstance(power.raw["effect"], dict):
        if values.folded(str(power.raw["effect"])) == "none":
            return None
        condition = power.need("effect", _condition)
        return Effect(condition, condition)
    table = power.table("effect", EFFECT_PARSERS)
    given: dict[str, Any] = {k: table.need(k, EFFECT_PARSERS[k]) for k in table.raw}
    if "name" not in given:
        usual = next((name for key, name in USUAL_NAMES.items() if key in given), None)
        given["name"] = given.get("condition") or usual or table.need("name", values.name)
    return Effect(**given)


def effect_keys(effect: Effect) -> dict[str, Any]:
    usual = asdict(Effect(""))
    keys = {k: v for k, v in asdict(effect).items() if v != usual[k] and k in EFFECT_PARSERS}
    for key, form in (("scores", "+d"), ("ability_damage", ""), ("ability_drain", "")):
        if key in keys:
            keys[key] = ", ".join(f"{amount:{form}} {ability}" for ability, amount in keys[key])
    if effect.each_round:
        keys["each_round"] = " ".join(map(str, effect.each_round)).strip()
    return keys
