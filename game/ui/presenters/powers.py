"""What a power or an effect does, in a line."""

from game.battle.model.dice import Dice
from game.battle.model.effects import Effect
from game.battle.model.figure import Figure
from game.battle.model.hazards import COVERINGS
from game.battle.model.powers import SECONDARY_ROUNDS, Power
from game.battle.model.state import State
from game.grid.cells import CELL_FEET
from game.rules.combat.power_uses import rounds_to_recharge, slots_for, uses_left
from game.rules.log.effects import what_it_does
from game.ui.presenters.sheet import Sheet
from game.util.words import counted

ONE_TARGET = {"all": "Anyone", "enemies": "An enemy", "allies": "An ally"}
_TRIGGERS = {"aura": "aura", "gaze": "gaze", "death": "as it falls"}


def reach_text(power: Power) -> str:
    """Where it works in feet, and on whom."""
    if power.area:
        where = f" within {power.range} ft" if power.range else ""
        whom = "" if power.affects == "all" else f", {power.affects} only"
        return f"{power.size} ft {power.area}{where}{whom}"
    if not power.range:
        return "Self"
    whom = ONE_TARGET[power.affects]
    return f"{whom} by touch" if power.range == CELL_FEET else f"{whom} within {power.range} ft"


def power_text(power: Power, sheet: Sheet) -> str:
    return f"{reach_text(power)}: {outcome_text(power, sheet)}"


def outcome_text(power: Power, sheet: Sheet) -> str:
    parts = [", ".join(filter(None, (_deeds(power, sheet), *_limits(power)))), leaves_text(power)]
    if also := power.also:
        when = {None: "", "failed": "if that fails, ", "saved": "on a save, "}[also.only_if]
        name = f"{also.name}: " * (also.name != power.name)
        when += f"within {also.range} ft, " * bool(power.area and also.range)
        parts.append(f"{when}{name}{outcome_text(also, sheet)}")
    if power.secondary:
        parts.append(f"{SECONDARY_ROUNDS} rounds later, {outcome_text(power.secondary, sheet)}")
    return "; ".join(filter(None, parts))


def _deeds(power: Power, sheet: Sheet) -> str:
    parts = []
    if power.damage:
        parts.append(" ".join(filter(None, (str(power.damage), power.kind, "damage"))))
    if power.healing:
        parts.append(f"heals {power.healing}")
    if power.effect:
        parts.append(effect_text(power.effect, power.duration))
    if not (text := " and ".join(parts)):
        return ""
    if power.turns:
        return f"a turning check, and the nearest are {text} or destroyed"
    if power.save:
        save = f"{sheet.save_names.get(power.save) or sheet.save_names[power.attribute]} save"
        # Only rules that name their saves have DCs.
        save += f" (DC {power.dc})" if power.dc and "will" in sheet.save_names else ""
        text = f"{text}, {save} for half" if power.on_save == "half" else f"{save} or {text}"
    elif power.is_harmful and not power.touch_attack and not power.only_if:
        text += ", no save"
    return f"a touch attack, then {text}" if power.touch_attack else text


def _limits(power: Power) -> list[str]:
    limits = {
        "while its user can act": power.sustained,
        f"up to level {power.highest_level}": power.highest_level is not None,
        f"up to {power.up_to} size": power.up_to,
        f"{' or '.join(power.only)} only": power.only,
        f"not {' or '.join(power.spares)}": power.spares,
        f"healing its user by {power.feeds}": power.feeds,
        "one save a fight": power.once,
    }
    return [words for words, holds in limits.items() if holds]


def leaves_text(power: Power) -> str:
    if power.leaves is None:
        return ""
    rules = COVERINGS[power.leaves]
    does = ["difficult ground"] * rules.difficult + ["no sight"] * rules.opaque
    does += ["dim light"] * rules.dims
    rounds = f"{power.lasts} round{'s' * (str(power.lasts) != '1')}"
    return f"leaves {rules.name} for {rounds}" + f" ({', '.join(does)})" * bool(does)


def effect_text(effect: Effect, duration: Dice | None) -> str:
    """
    >>> effect_text(Effect("warded", ac=3), Dice((), 1))
    'warded (+3 AC) for 1 round'
    """
    does = what_it_does(effect)
    text = f"{effect.name} ({', '.join(does)})" if does else effect.name
    return f"{text} for {duration} round{'s' * (str(duration) != '1')}" if duration else text


def supply_text(power: Power) -> str:
    """How often it may be used, by a figure that is fresh and has no spells per day."""
    if power.trigger:
        return _TRIGGERS[power.trigger]
    return _supply(power, counted(power.uses, "use") if power.uses else "")


def _supply(power: Power, uses: str) -> str:
    parts = [uses] * bool(uses) + [f"recharges in {power.recharge}"] * bool(power.recharge)
    return ", ".join((parts or ["at will"]) + ["no action"] * power.free)


def readiness_text(figure: Figure, power: Power, state: State | None = None) -> str:
    """What is left of it. With a state, that includes any wait for it to recharge."""
    if power.trigger:
        return _TRIGGERS[power.trigger]
    left, slots = uses_left(figure, power), slots_for(figure.stats, power)
    if state and left != 0 and (wait := rounds_to_recharge(state, figure, power)):
        return f"ready in {counted(wait, 'round')}"
    if slots is not None:
        return f"level {power.spell_level}: {left} of {slots} left"
    return _supply(power, "" if left is None else f"{left} of {power.uses} left")
