"""What a power or an effect does, in a line."""

from game.battle.model.dice import Dice
from game.battle.model.effects import Effect
from game.battle.model.powers import Power
from game.grid.cells import CELL_FEET
from game.rules.spaces.zone_space import ZONE_FEET
from game.ui.presenters.sheet import Sheet

_BONUSES = {"attack": "to hit", "damage": "to damage", "ac": "AC", "saves": "to saves"}


def reach_text(power: Power, in_feet: bool = True) -> str:
    """Where it works, and on whom."""
    if power.area:
        where = f" within {power.range} ft" if power.range else ""
        whom = "" if power.affects == "all" else f", {power.affects} only"
        if not in_feet:
            feet = power.range if power.area == "burst" else power.size
            caught = "Everyone" if power.affects == "all" else power.affects.capitalize()
            return f"{caught} {_zone_within(feet)}"
        return f"{power.size} ft {power.area}{where}{whom}"
    if not power.range:
        return "Self"
    whom = {"all": "Anyone", "enemies": "An enemy", "allies": "An ally"}[power.affects]
    if not in_feet:
        return f"{whom} {_zone_within(power.range)}"
    return f"{whom} by touch" if power.range == CELL_FEET else f"{whom} within {power.range} ft"


def _zone_within(feet: int) -> str:
    zones = ("its own zone", "a zone up to one away", "a zone up to two away")
    return f"in {zones[min(2, feet // ZONE_FEET)]}"


def power_text(power: Power, sheet: Sheet) -> str:
    return f"{reach_text(power)}: {outcome_text(power, sheet)}"


def outcome_text(power: Power, sheet: Sheet) -> str:
    parts = []
    if power.damage:
        parts.append(" ".join(filter(None, (str(power.damage), power.kind, "damage"))))
    if power.healing:
        parts.append(f"heals {power.healing}")
    if power.effect:
        parts.append(effect_text(power.effect, power.duration))
    text = " and ".join(parts)
    if power.save:
        save = f"{sheet.save_names.get(power.save) or sheet.save_names[power.attribute]} save"
        text = f"{text}, {save} for half" if power.on_save == "half" else f"{save} or {text}"
    elif power.is_harmful:
        text += ", no save"
    return text if power.highest_level is None else f"{text}, up to level {power.highest_level}"


def effect_text(effect: Effect, duration: Dice | None) -> str:
    """
    >>> effect_text(Effect("warded", ac=3), Dice((), 1))
    'warded (+3 AC) for 1 round'
    """
    does = [str(effect.condition)] if effect.condition not in (None, effect.name) else []
    does += [f"{n:+d} {words}" for key, words in _BONUSES.items() if (n := getattr(effect, key))]
    text = f"{effect.name} ({', '.join(does)})" if does else effect.name
    return f"{text} for {duration} round{'s' * (str(duration) != '1')}" if duration else text


def uses_text(power: Power, left: int | None) -> str:
    return "at will" if left is None else f"{left} of {power.uses} left"
