"""What a figure declares before it attacks, such as a Power Attack or a smite."""

from game.ai.computer_view import Advice, ComputerView, action_giving, allowed
from game.ai.rehearsal import rehearsed
from game.ai.veteran.figure_values import FigureValues
from game.ai.veteran.reasons import after_doing
from game.ai.veteran.strikes import standing_at
from game.battle.model.plans import AttackPlan
from game.battle.model.state import State
from game.rules.commands import Charge, Move, Strike

_WORTH_IT, _WORTH_A_USE = 1.02, 1.2
"""By how much it must better the attack: for a boost that is free, and one that is used up."""


def boosted(ai_view: ComputerView, advice: Advice) -> Advice:
    """With the one boost in front that does most for its attack, if any does."""
    rules, view, last = ai_view.rules, ai_view.view, ai_view.last
    me, _ = view.current()
    blow = next((each for each in advice.commands if isinstance(each, Strike | Charge)), None)
    # Having just chosen one, it does not think again, or it might never attack.
    if not (me.stats.traits and blow) or (last and rules.role_of(last) == "boost"):
        return advice
    offered = (each for action in allowed(rules, view, "boost") for each in action.commands())
    if not (boosts := [each for each in offered if not rules.check(view, each)]):
        return advice
    walks = [c for c in advice.commands[: advice.commands.index(blow)] if isinstance(c, Move)]
    values = FigureValues(rules, view)

    def worth(state: State) -> float:
        if isinstance(blow, Charge):
            run = rules.plan_charge(state, blow.target, blow.attack)
            return values.of_attack(run[1]) if isinstance(run, tuple) else 0
        there = standing_at(state, walks[-1].path[-1]) if walks else state
        plan = rules.plan_attack(there, there.current()[0], there.figures[blow.target], blow.attack)
        return values.of_attack(plan) if isinstance(plan, AttackPlan) else 0

    def net_worth(state: State) -> float:
        return worth(state) / (_WORTH_IT if state.figures[me.id].used == me.used else _WORTH_A_USE)

    worths = {boost: net_worth(rehearsed(rules, view, boost)) for boost in boosts}
    best = max(boosts, key=worths.__getitem__)
    action = action_giving(rules, view, best)
    if action is None or worths[best] <= worth(view):
        return advice
    return after_doing(best, action.name, advice, me)
