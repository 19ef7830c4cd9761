"""Rolling an attack, with the second roll that confirms a critical hit."""

from game.battle.model.events import Attacked
from game.battle.model.plans import AttackPlan
from game.battle.model.questions import Rolled, Verdict
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving, happen
from game.rules.combat.blows import aftermath, lands, roll_damage, roll_to_hit
from game.rules.combat.called_blows import as_called
from game.rules.d20.powers import POWER_RULES
from game.rules.d20.weapons import unloading


def roll_attack(state: State, plan: AttackPlan) -> Resolving[State]:
    for event in unloading(state, plan):
        state = yield event
    roll = Verdict(True) if plan.automatic else (yield roll_to_hit(state, plan, "attack"))
    return (yield from land(state, plan, roll))


def land(state: State, plan: AttackPlan, roll: Rolled | Verdict) -> Resolving[State]:
    state, landed = (
        (yield from lands(state, plan)) if plan.result(roll) == "hit" else (state, False)
    )
    if not landed:
        return (yield from happen(Attacked(plan, roll, "miss")))
    plan = yield from as_called(state, plan)
    again = (yield roll_to_hit(state, plan, "confirm")) if plan.threatens(roll) else None
    rolls = plan.attack.critical if again and plan.result(again) == "hit" else 1
    damage = yield from roll_damage(state, plan, plan.target, rolls)
    state = yield Attacked(plan, roll, "hit", plan.target, damage, again)
    return (yield from aftermath(POWER_RULES, state, plan, plan.target, damage))
