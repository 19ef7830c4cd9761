"""A stat block through the forms' entries, with every field's text read as if it were typed."""

from msgspec.structs import replace

from game.battle.model.house_rules import HouseRules
from game.ui.forms.figures.entries import StatEntries
from game.ui.forms.power_writing.entries import BLANK, PowerEntries
from game.ui.presenters.sheets import sheet_of


def _touch(*groups):
    for entry in (entry for group in groups for entry in group):
        if entry.field:
            entry.field.value += " "
            assert not entry.problem


def retyped_power(power, rules, *, aimed=True):
    """Copied into a blank form, so that a field with no entry is lost."""
    if power is None:
        return None
    shown, blank = (PowerEntries(p, sheet_of(rules), aimed=aimed) for p in (power, BLANK))
    _touch(shown.entries.values(), shown.effect.values())
    blank.entries, blank.effect = shown.entries, shown.effect
    blank.parts = {k: retyped_power(part, rules, aimed=False) for k, part in shown.parts.items()}
    return blank.read()


def retyped(stats, rules):
    typed = StatEntries(stats, rules, HouseRules())
    groups = typed.plain, typed.abilities, typed.traits, typed.own_numbers, typed.needs
    _touch(typed.ranks, *(each.values() for each in (*groups, *(a.entries for a in typed.attacks))))
    for attack in typed.attacks:
        attack.power = retyped_power(attack.power, rules, aimed=False)
    return replace(typed.read(), powers=tuple(retyped_power(p, rules) for p in typed.powers))
