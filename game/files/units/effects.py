"""A power's `effect` key, and back."""

from collections.abc import Callable
from typing import Any, get_args

from msgspec.structs import asdict

from game.battle.model.conditions import SPELLINGS, Condition
from game.battle.model.effects import Effect
from game.files.toml import values
from game.files.toml.tables import Table


def _condition(value: object) -> Condition:
    word = SPELLINGS.get(values.folded(str(value)), value)
    condition: Condition = values.one_of(word, get_args(Condition))
    return condition


_PARSERS: dict[str, Callable[[object], object]] = {
    "name": values.name,
    "condition": _condition,
    "attack": values.bonus,
    "damage": values.bonus,
    "ac": values.bonus,
    "saves": values.bonus,
    "ends_on_damage": values.yes_or_no,
}


def read_effect(power: Table) -> Effect | None:
    if not isinstance(power.raw["effect"], dict):
        if values.folded(str(power.raw["effect"])) == "none":
            return None
        condition = power.need("effect", _condition)
        return Effect(condition, condition)
    table = power.table("effect", _PARSERS)
    given: dict[str, Any] = {key: table.need(key, _PARSERS[key]) for key in table.raw}
    if "name" not in given:
        given["name"] = given.get("condition") or table.need("name", values.name)
    return Effect(**given)


def effect_keys(effect: Effect) -> dict[str, Any]:
    usual = asdict(Effect(""))
    return {k: v for k, v in asdict(effect).items() if v != usual[k] and k in _PARSERS}
