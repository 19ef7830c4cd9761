"""Fortitude, Reflex and Will saves, and checks, against a DC."""

from typing import Literal, TypeAlias, cast

from msgspec.structs import replace

from game.battle.model.commands import Command, Refusal
from game.battle.model.figure import Figure, FigureId
from game.battle.model.plans import D20, CheckPlan
from game.battle.model.powers import Attribute, Power
from game.battle.model.state import State
from game.battle.model.stats import StatBlock
from game.battle.protocols.rule_set import Resolving
from game.rules.combat.ability_scores import current_stats
from game.rules.combat.checks import roll_check
from game.rules.combat.effects import check_bonus, save_bonus
from game.rules.d20.characters import HELPLESS_DEX, d20_stats, modifier

Save: TypeAlias = Literal["Fortitude", "Reflex", "Will"]

SAVE_FOR: dict[Attribute, Save] = {
    "str": "Fortitude", "con": "Fortitude", "dex": "Reflex",
    "int": "Will", "wis": "Will", "cha": "Will",
}  # fmt: skip
_RESTS_ON: dict[Save, Attribute] = {"Fortitude": "con", "Reflex": "dex", "Will": "wis"}
BASE_DC, HIGHEST_DC = 10, 60
_CASTING: tuple[Attribute, ...] = ("int", "wis", "cha")


class CallSave(Command):
    figures: tuple[FigureId, ...]
    save: Save | Attribute
    """An attribute calls for a check in place of a save."""
    dc: int


def bonuses(stats: StatBlock) -> dict[Save, int]:
    own = d20_stats(stats)
    return {"Fortitude": own.fortitude, "Reflex": own.reflex, "Will": own.will}


def plan_save(saver: Figure, save: Save, dc: int, against: str = "", cover: int = 0) -> CheckPlan:
    """What it needs is kept within reach of a natural 20, and beyond a natural 1."""
    attribute = _RESTS_ON[save]
    is_still = save == "Reflex" and saver.is_helpless
    now = HELPLESS_DEX if is_still else modifier(current_stats(saver), attribute)
    bonus = bonuses(saver.stats)[save] + now - modifier(saver.stats, attribute)
    bonus += save_bonus(saver, attribute) + cover
    needs = min(D20[-1] + bonus, max(D20[1] + bonus, dc))
    title = f"{save} save against {against}" if against else f"{save} save"
    return CheckPlan(saver.id, title, f"DC {dc}", needs, bonus=bonus)


def ability_check(
    state: State, figure: Figure, title: str, dc: int, attribute: Attribute = "str"
) -> CheckPlan:
    bonus = modifier(current_stats(figure), attribute) + check_bonus(figure)
    return CheckPlan(figure.id, title, f"DC {dc}", dc, bonus=bonus)


def skill_check(
    state: State, figure: Figure, title: str, dc: int, attribute: Attribute
) -> CheckPlan:
    """Stat blocks list no skills, so anyone has half its level in ranks."""
    plan = ability_check(state, figure, title, dc, attribute)
    return replace(plan, bonus=plan.bonus + figure.stats.level // 2)


def plan_called(state: State, figure: Figure, call: CallSave) -> CheckPlan:
    if call.save in _RESTS_ON:
        return plan_save(figure, call.save, call.dc)
    title = f"{call.save.capitalize()} check"
    return ability_check(state, figure, title, call.dc, cast(Attribute, call.save))


def power_dc(power: Power, user: Figure | None) -> int:
    level = power.level if power.level is not None else user.stats.level if user else 0
    gift = max(0, *(modifier(current_stats(user), each) for each in _CASTING)) if user else 0
    return BASE_DC + level // 2 + gift


def check_call(state: State, call: CallSave) -> Refusal | None:
    if not 1 <= call.dc <= HIGHEST_DC:
        return Refusal("no DC", f"A DC is from 1 to {HIGHEST_DC}.")
    living = {figure.id for figure in state.figures.values() if figure.is_living}
    if call.figures and living.issuperset(call.figures):
        return None
    return Refusal("no figure", "Choose who is to roll, from those in the fight.")


def call_save(state: State, call: CallSave) -> Resolving[State]:
    for key in dict.fromkeys(call.figures):
        state, _ = yield from roll_check(state, plan_called(state, state.figures[key], call))
    return state
