"""Hit points: disabled at 0, dying below it, and dead at -10."""

from game.battle.model.dice import Dice
from game.battle.model.events import Bled, Checked, Hurt, Stabilised
from game.battle.model.figure import Figure, FigureId, Status
from game.battle.model.house_rules import HouseRules
from game.battle.model.plans import CheckPlan
from game.battle.model.questions import Roll, Rolled, Verdict
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving
from game.rules.combat.wounds import Wounds
from game.rules.traits.bodies import never_lingers
from game.rules.traits.melee.ferocity import Ferocity

DYING_AT, DEAD_AT = -1, -10
STABILISES_ON = 10
"""On a d10."""


def falls_at(figure: Figure) -> int:
    if never_lingers(figure.stats):
        return 0
    return DEAD_AT if Ferocity.key in figure.stats.traits else DYING_AT


def _status(house: HouseRules, figure: Figure) -> Status:
    if figure.hp > falls_at(figure):
        return "standing"
    if figure.hp <= DEAD_AT or never_lingers(figure.stats):
        return "dead"
    return "unconscious" if figure.stable else "dying"


WOUNDS = Wounds(_status)


def is_disabled(figure: Figure) -> bool:
    return figure.hp <= 0 and figure.is_standing and Ferocity.key not in figure.stats.traits


def strain(state: State, key: FigureId) -> Resolving[State]:
    """After a standard action by one who was disabled when it began."""
    if not is_disabled(state.figures[key]):
        return state
    state = yield Hurt(key, 1, "the strain")
    return (yield from WOUNDS.feel(state, key))


def bleed(state: State, figure: Figure) -> Resolving[State]:
    plan = CheckPlan(figure.id, "tries to stabilise", "d10", STABILISES_ON)
    prompt = f"{figure.name} is dying: roll to stabilise"
    roll: Rolled | Verdict = yield Roll(
        "check", figure.side, Dice((10,)), prompt, figure.id, needs=STABILISES_ON,
        purpose="to stabilise",
    )  # fmt: skip
    yield Checked(plan, roll, plan.succeeds(roll), None)
    state = yield Stabilised(figure.id) if plan.succeeds(roll) else Bled(figure.id, 1)
    return (yield from WOUNDS.feel(state, figure.id))
