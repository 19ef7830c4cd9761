"""Under d20, what a power's save is made against, and whether using it provokes."""

import re
from typing import get_args

from msgspec.structs import replace

from game.battle.model.dice import Dice
from game.battle.model.events import PowerUsed
from game.battle.model.figure import Figure
from game.battle.model.plans import CheckPlan
from game.battle.model.powers import Power
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving
from game.board.templates import Template
from game.rules.combat.checks import roll_check
from game.rules.combat.power_uses import slots_for
from game.rules.combat.powers import PowerRules
from game.rules.combat.turning import TurningRules
from game.rules.d20.attack_plan import plan_attack
from game.rules.d20.characters import modifier
from game.rules.d20.contests import opposed
from game.rules.d20.cover import COVER_REFLEX
from game.rules.d20.dying import WOUNDS
from game.rules.d20.saves import BASE_DC, SAVE_FOR, Save, plan_save, power_dc
from game.rules.d20.vitals import shock
from game.rules.spaces.registry import space_of

SAVE_NAMES: dict[str, Save] = {save.lower(): save for save in get_args(Save)} | {
    str(attribute): save for attribute, save in SAVE_FOR.items()
}
"""For whatever a power's `save` may be."""

_RANKS_ABOVE_LEVEL = 3
_GRAPPLED_DC = 20
_TURNING_STEP, _TURNING_SPAN = 3, 4
"""Each step of the check is a hit die more or less than the cleric's level, up to the span."""
_NO_SPELL = re.compile(r"(?i)\b(breath|gaze|howl|roar|shriek|wand)s?\b")


def provokes(power: Power) -> bool:
    """Spells and potions do. Supernatural abilities and wands do not."""
    if power.provokes is None:
        return not (power.free or power.turns or _NO_SPELL.search(power.name))
    return power.provokes


def concentrate(state: State, before: Figure, index: int) -> Resolving[tuple[State, bool]]:
    """A caster who is hurt or grappled keeps the spell by a Concentration check."""
    power, damage = before.stats.powers[index], before.hp - state.figures[before.id].hp
    is_held = "grappled" in before.conditions and provokes(power)
    if power.is_consumable or not (damage > 0 or is_held):
        return state, True
    level = before.stats.level
    worked_out = (level if power.level is None else power.level) // 2
    dc = max(BASE_DC + damage, _GRAPPLED_DC * is_held)
    dc += worked_out if power.spell_level is None else power.spell_level
    bonus = level + _RANKS_ABOVE_LEVEL + modifier(before.stats, "con")
    plan = CheckPlan(before.id, f"Concentration on {power.name}", f"DC {dc}", dc, bonus=bonus)
    state, kept = yield from roll_check(state, plan)
    if not kept:
        state = yield PowerUsed(before.id, power, (), None)
    return state, kept


def _save_against(
    state: State, saver: Figure, power: Power, user: Figure | None, area: Template | None
) -> CheckPlan:
    assert power.save is not None
    source, save = user, SAVE_NAMES[power.save]
    if area:
        source = replace(saver, at=area.origin, stats=replace(saver.stats, size=area.around))
    covered = save == "Reflex" and source is not None and space_of(state).cover(source, saver)
    dc = save_dc(power, user)
    return plan_save(saver, save, dc, power.name, COVER_REFLEX * bool(covered))


def save_dc(power: Power, user: Figure | None) -> int:
    """A spell from a slot counts its own level, where any other power counts half its user's."""
    if user and power.spell_level is not None and slots_for(user.stats, power) is not None:
        power = replace(power, level=2 * power.spell_level)
    return power.dc or power_dc(power, user)


def _turning_check(state: State, cleric: Figure, level: int, hit_dice: int) -> CheckPlan | None:
    lead, bonus = hit_dice - level, modifier(cleric.stats, "cha")
    if lead > _TURNING_SPAN:
        return None
    needs = BASE_DC + _TURNING_STEP * lead if lead > -_TURNING_SPAN else 1 + bonus
    check = CheckPlan(cleric.id, "", "", max(needs, 1 + bonus), bonus=bonus)
    return check if check.chance else None


def _turning_damage(state: State, cleric: Figure, level: int) -> Dice:
    return Dice((6, 6), level + modifier(cleric.stats, "cha"))


_TURNING = TurningRules(
    _turning_check, _turning_damage, lambda dice: dice, lambda level, dice: level >= 2 * dice
)
POWER_RULES = PowerRules(
    _save_against, WOUNDS.feel, opposed, plan_attack, _TURNING, save_dc, shock=shock
)
