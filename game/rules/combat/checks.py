"""Rolling a check or a save, whichever rule set worked out what it needs."""

import re

from game.battle.model.dice import Dice
from game.battle.model.events import Checked
from game.battle.model.plans import CheckPlan
from game.battle.model.questions import Roll, Rolled, Verdict
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving
from game.util.words import indefinite

_PURPOSES = {
    "aims": "to hit",
    "rolls its miss chance": "for the miss chance",
    "tries to break free": "to break free",
    "tries to disarm": "to disarm it",
    "Concentration": "to concentrate",
}


def roll_check(state: State, plan: CheckPlan) -> Resolving[tuple[State, bool]]:
    state, result = yield from rolled_check(state, plan)
    return state, result.success


def rolled_check(state: State, plan: CheckPlan) -> Resolving[tuple[State, Checked]]:
    figure = state.figures[plan.figure]
    prompt = f"{figure.name}: {plan.title}"
    roll: Rolled | Verdict = yield Roll(
        "check", figure.side, Dice((20,), plan.bonus), prompt, figure.id, needs=plan.needs,
        purpose=_purpose(plan.title),
    )  # fmt: skip
    result = Checked(plan, roll, plan.succeeds(roll), plan.hardest_met(roll))
    return (yield result), result


def _purpose(title: str) -> str:
    """The rest of a title may name a monster or its power.

    >>> _purpose("Int save against sleep"), _purpose("tries to disarm the pit")
    ('for an Int save', 'to disarm it')
    """
    if named := re.match(r"[A-Z][\w-]*( [A-Z]\w*)? (save|check)", title):
        return f"for {indefinite(named[0])}"
    return next((words for start, words in _PURPOSES.items() if title.startswith(start)), "")
