"""Fortitude, Reflex and Will saves against a DC."""

from typing import Literal, TypeAlias

from game.battle.model.commands import Command, Refusal
from game.battle.model.figure import Figure, FigureId
from game.battle.model.plans import D20, CheckPlan
from game.battle.model.powers import Attribute, Power
from game.battle.model.state import State
from game.battle.model.stats import StatBlock
from game.battle.protocols.rule_set import Resolving
from game.rules.combat.checks import roll_check
from game.rules.combat.effects import save_bonus
from game.rules.d20.characters import HELPLESS_DEX, d20_stats, modifier

Save: TypeAlias = Literal["Fortitude", "Reflex", "Will"]

SAVE_FOR: dict[Attribute, Save] = {
    "str": "Fortitude", "con": "Fortitude", "dex": "Reflex",
    "int": "Will", "wis": "Will", "cha": "Will",
}  # fmt: skip
BASE_DC, HIGHEST_DC = 10, 60
_CASTING: tuple[Attribute, ...] = ("int", "wis", "cha")


class CallSave(Command):
    figures: tuple[FigureId, ...]
    save: Save
    dc: int


def bonuses(stats: StatBlock) -> dict[Save, int]:
    own = d20_stats(stats)
    return {"Fortitude": own.fortitude, "Reflex": own.reflex, "Will": own.will}


def plan_save(saver: Figure, save: Save, dc: int, against: str = "", cover: int = 0) -> CheckPlan:
    """What it needs is kept within reach of a natural 20, and beyond a natural 1."""
    bonus = bonuses(saver.stats)[save] + save_bonus(saver) + cover
    if save == "Reflex" and saver.is_helpless:
        bonus += HELPLESS_DEX - modifier(saver.stats, "dex")
    needs = min(D20[-1] + bonus, max(D20[1] + bonus, dc))
    title = f"{save} save against {against}" if against else f"{save} save"
    return CheckPlan(saver.id, title, f"DC {dc}", needs, bonus=bonus)


def power_dc(power: Power, user: Figure | None) -> int:
    level = power.level if power.level is not None else user.stats.level if user else 0
    gift = max(0, *(modifier(user.stats, each) for each in _CASTING)) if user else 0
    return BASE_DC + level // 2 + gift


def check_call(state: State, call: CallSave) -> Refusal | None:
    if not 1 <= call.dc <= HIGHEST_DC:
        return Refusal("no DC", f"A DC is from 1 to {HIGHEST_DC}.")
    living = {figure.id for figure in state.figures.values() if figure.is_living}
    if call.figures and living.issuperset(call.figures):
        return None
    return Refusal("no figure", "Choose who is to save, from those in the fight.")


def call_save(state: State, call: CallSave) -> Resolving[State]:
    for key in dict.fromkeys(call.figures):
        state, _ = yield from roll_check(state, plan_save(state.figures[key], call.save, call.dc))
    return state
