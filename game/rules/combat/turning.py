"""Turning undead: one check for how mighty they may be, and one roll for how many."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from game.battle.model.dice import Dice
from game.battle.model.events import Checked
from game.battle.model.figure import Figure
from game.battle.model.plans import CheckPlan, Turnable, TurningPlan
from game.battle.model.powers import Power
from game.battle.model.questions import Roll, Rolled, Verdict
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving
from game.rules.spaces.registry import space_of
from game.rules.traits.magic.resistances import TurnResistance
from game.rules.traits.registry import trait_of


class TurningRules(NamedTuple):
    """A rule set's numbers, for a cleric of some level against undead of some hit dice."""

    check: Callable[[State, Figure, int, int], CheckPlan | None]
    """None if they are beyond it."""
    amount: Callable[[State, Figure, int], Dice]
    cost: Callable[[int], int]
    destroys: Callable[[int, int], bool]


def plan_turning(
    rules: TurningRules, state: State, power: Power, cleric: Figure, undead: Sequence[Figure]
) -> TurningPlan | None:
    """None if it could turn none of them. Those who are turned already are passed over."""
    assert power.effect is not None
    level, space = cleric.stats.level if power.level is None else power.level, space_of(state)
    checks, turnable = dict[int, CheckPlan](), []
    for figure in sorted(undead, key=lambda each: space.feet_between(cleric, each)):
        resistance = trait_of(figure.stats, TurnResistance)
        dice = max(1, figure.stats.level) + (resistance.rating if resistance else 0)
        check = rules.check(state, cleric, level, dice)
        if check and not figure.effect(power.effect.name):
            checks[dice] = check
            turnable.append(
                Turnable(figure.id, check.needs, rules.cost(dice), rules.destroys(level, dice))
            )
    if not turnable:
        return None
    ladder = tuple((f"{n} HD", checks[n].needs) for n in sorted(checks))
    check = replace(
        checks[min(checks)], title="Turning check", difficulty=ladder[0][0], ladder=ladder
    )
    return TurningPlan(check, rules.amount(state, cleric, level), tuple(turnable))


def roll_turning(state: State, plan: TurningPlan) -> Resolving[tuple[State, list[Turnable]]]:
    """A bare "success" meets what the weakest of them needs."""
    check, cleric = plan.check, state.figures[plan.check.figure]
    roll: Rolled | Verdict = yield Roll(
        "check", cleric.side, Dice((20,), check.bonus), f"{cleric.name}: {check.title}", cleric.id,
        needs=check.needs, purpose="to turn undead",
    )  # fmt: skip
    state = yield Checked(check, roll, check.succeeds(roll), check.hardest_met(roll))
    if not check.succeeds(roll):
        return state, []
    prompt = f"{cleric.name}: turning damage"
    amount = yield Roll("damage", cleric.side, plan.amount, prompt, cleric.id, amount="damage")
    return state, plan.turned(roll.total if isinstance(roll, Rolled) else check.needs, amount.total)
