"""Typing a character sheet's numbers over those that were worked out."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from game.battle.model.stats import StatBlock
from game.files.toml.values import FEET, MOST_BONUS, MOST_FEET, MOST_HIT_POINTS
from game.rules.rule_sets import RULE_NAMES, RULE_SETS
from game.ui.forms.bands.context import BandContext
from game.ui.forms.figures.form import FigureForm
from game.ui.kit.dialogs import Answer
from game.ui.kit.form import Form, Number
from game.ui.presenters import stat_cards
from game.warbands.armoury import RULES
from game.warbands.band import Typed, Unit

_LOOKS = ("name", "emblem", "picture")


class Kind(NamedTuple):
    label: str
    signed: bool = True
    least: int = -MOST_BONUS
    most: int = MOST_BONUS
    unit: str = ""


NUMBERS = {
    "hp": Kind("Hit points", False, 1, MOST_HIT_POINTS, "hp"),
    "ac": Kind("AC", False, 0),
    "speed": Kind("Speed", False, 0, MOST_FEET, FEET),
    "initiative": Kind("Initiative"),
    "base_attack": Kind("Base attack", least=0),
    "fortitude": Kind("Fortitude"),
    "reflex": Kind("Reflex"),
    "will": Kind("Will"),
}


def numbers_of(shop: BandContext, stats: StatBlock) -> dict[str, int]:
    initiative = stat_cards.initiative(shop.rules, shop.house, stats)
    numbers = {"hp": stats.hp, "ac": stats.ac, "speed": stats.speed, "initiative": initiative}
    return numbers | RULE_SETS[shop.rules].characters.own_numbers(stats)


def with_typed(shop: BandContext, unit: Unit, typed: Typed) -> Unit:
    """A sheet is for one rule set, so the other keeps its own numbers."""
    sheets = unit.typed | {shop.rules: typed}
    return replace(unit, typed={rules: sheets[rules] for rules in RULES if sheets.get(rules)})


def number_form(shop: BandContext, unit: Unit, key: str, change: Callable[[Unit], object]) -> Form:
    kind, typed = NUMBERS[key], unit.typed.get(shop.rules, {})
    without = with_typed(shop, unit, {k: value for k, value in typed.items() if k != key})
    usual = numbers_of(shop, shop.stats(without))[key] if unit.made or unit.hired else None

    def submit(values: dict[str, Any]) -> None:
        change(without if values[key] == usual else with_typed(shop, unit, {**typed, **values}))

    now = numbers_of(shop, shop.stats(unit))[key]
    field = Number(key, kind.label, now, kind.least, kind.most, unit=kind.unit)
    message = f"This counts under the {RULE_NAMES[shop.rules]} rules, and marks the unit as custom."
    back = Answer(f"Back to {usual}", lambda: change(without))
    others = [back] * (key in typed and usual is not None)
    return Form("Type over", [field], submit, message=message, others=others)


def sheet_form(shop: BandContext, unit: Unit, change: Callable[[Unit], object]) -> FigureForm:
    """The whole stat block. Whatever is changed in it is typed over."""
    before = shop.stats(unit)
    plain = asdict(shop.stats(with_typed(shop, unit, {}))) if unit.made or unit.hired else {}

    def done(stats: StatBlock, pictures: dict[str, bytes]) -> None:
        shop.pictures |= pictures
        old = asdict(before)
        changes = {key: value for key, value in asdict(stats).items() if value != old[key]}
        if "traits" in changes:
            # What is typed adds to the unit's own traits, and an empty text takes one away.
            changes["traits"] = dict.fromkeys(plain.get("traits", ()), "") | stats.traits
        looks = {key: changes.pop(key) for key in _LOOKS if key in changes}
        typed = {**unit.typed.get(shop.rules, {}), **changes}
        typed = {k: v for k, v in typed.items() if v is not None and v != plain.get(k)}
        if "cr" in typed:
            typed["level"] = stats.level
        change(replace(with_typed(shop, unit, typed), **looks))

    return FigureForm(shop.rules, before, shop.armoury.pictures | shop.pictures, done)
