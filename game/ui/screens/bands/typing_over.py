"""Typing a character sheet's numbers over those that were worked out."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from game.battle.model.stats import StatBlock
from game.files.toml.values import FEET, MOST_BONUS, MOST_FEET, MOST_HIT_POINTS, attribute
from game.files.units.origins import trait_changes
from game.rules.rule_sets import RULE_NAMES, RULE_SETS
from game.ui.forms.bands.context import BandContext
from game.ui.forms.figures.form import FigureForm
from game.ui.kit.dialogs import Answer
from game.ui.kit.form import Form, Number
from game.ui.presenters import stat_cards
from game.ui.presenters.sheets import SHEETS
from game.warbands.armoury import RULES
from game.warbands.band import LOOKS, Typed, Unit

_NAMES = {"cr": "CR", "touch_ac": "touch AC", "most_dex": "limit on Dex"}


class _Number(NamedTuple):
    label: str
    signed: bool = True
    least: int = -MOST_BONUS
    most: int = MOST_BONUS
    unit: str = ""


NUMBERS = {
    "hp": _Number("Hit points", False, 1, MOST_HIT_POINTS, "hp"),
    "ac": _Number("AC", False, 0),
    "speed": _Number("Speed", False, 0, MOST_FEET, FEET),
    "initiative": _Number("Initiative"),
} | {
    key: _Number(scale.label, True, scale.low, scale.high)
    for sheet in SHEETS.values()
    for key, scale in sheet.own_numbers.items()
}


def numbers_of(context: BandContext, stats: StatBlock) -> dict[str, int]:
    initiative = stat_cards.initiative(context.rules, context.house, stats)
    numbers = {"hp": stats.hp, "ac": stats.ac, "speed": stats.speed, "initiative": initiative}
    return numbers | RULE_SETS[context.rules].characters.own_numbers(stats)


def with_typed(context: BandContext, unit: Unit, typed: Typed) -> Unit:
    """A sheet is for one rule set, so the other keeps its own numbers."""
    sheets = unit.typed | {context.rules: typed}
    return replace(unit, typed={rules: sheets[rules] for rules in RULES if sheets.get(rules)})


def number_form(
    context: BandContext, unit: Unit, key: str, change: Callable[[Unit], object]
) -> Form | FigureForm:
    """For a key of NUMBERS, or else the name of the attribute that a save is made with."""
    if key not in NUMBERS:
        form = sheet_form(context, unit, change)
        form.go_to(form.typed.needs[attribute(key)])
        return form
    kind, typed = NUMBERS[key], unit.typed.get(context.rules, {})
    without = with_typed(context, unit, {k: value for k, value in typed.items() if k != key})
    usual = numbers_of(context, context.stats(without))[key] if unit.made or unit.hired else None

    def submit(values: dict[str, Any]) -> None:
        change(without if values[key] == usual else with_typed(context, unit, {**typed, **values}))

    now = numbers_of(context, context.stats(unit))[key]
    field = Number(key, kind.label, now, kind.least, kind.most, unit=kind.unit)
    message = (
        f"This counts under the {RULE_NAMES[context.rules]} rules, and marks the unit as custom."
    )
    back = Answer(f"Back to {usual}", lambda: change(without))
    others = [back] * (key in typed and usual is not None)
    return Form("Type over", [field], submit, message=message, others=others)


def sheet_form(context: BandContext, unit: Unit, change: Callable[[Unit], object]) -> FigureForm:
    """The whole stat block. Whatever is changed in it is typed over."""
    before, bare = context.stats(unit), context.stats(with_typed(context, unit, {}))
    own_numbers = RULE_SETS[context.rules].characters.own_numbers
    plain = asdict(bare) | own_numbers(bare) if unit.made or unit.hired else {}

    def done(stats: StatBlock, pictures: dict[str, bytes]) -> str | None:
        old = asdict(before)
        changes = {key: value for key, value in asdict(stats).items() if value != old[key]}
        if gone := [k for k, v in changes.items() if v is None and k != "d20" and plain.get(k)]:
            what = _NAMES.get(gone[0], gone[0])
            return f"Typing over can change the unit's own {what}, but not take it away."
        context.pictures |= pictures
        if "traits" in changes:
            changes["traits"] = trait_changes(bare, stats) or None
        if changes.pop("d20", before.d20) != before.d20:
            changes |= {k: n if stats.d20 or plain else None for k, n in own_numbers(stats).items()}
        looks = {key: changes.pop(key) for key in LOOKS if key in changes}
        typed = {**unit.typed.get(context.rules, {}), **changes}
        typed = {k: v for k, v in typed.items() if v is not None and v != plain.get(k)}
        if "cr" in typed:
            typed["level"] = stats.level
        change(replace(with_typed(context, unit, typed), **looks))
        return None

    pictures = context.armoury.pictures | context.pictures
    return FigureForm(context.rules, before, pictures, done, house=context.house)
