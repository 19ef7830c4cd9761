"""What a computer player of any level does when a condition leaves it little choice."""

from collections.abc import Callable

from game.ai.computer_view import Advice, ComputerView, allowed
from game.battle.model.plans import Allowance
from game.rules.combat.compulsion import COMPELLING
from game.rules.combat.powers import UsePower
from game.rules.commands import Strike


def compelled(ai_view: ComputerView) -> Advice | None:
    me, _ = ai_view.view.current()
    for order in allowed(ai_view.rules, ai_view.view, "obey") if me.conditions else ():
        return Advice(tuple(order.commands()), f"{me.name} {order.name}.")
    return None


def held_back(ai_view: ComputerView, allowance: Allowance) -> Allowance:
    """Once it has gone where it must, it stays there, since most other moves are refused."""
    if COMPELLING.isdisjoint(ai_view.view.current()[0].conditions):
        return allowance
    return Allowance(0, allowance.with_attack and 0)


def within_its_bonds(player: Callable[[ComputerView], Advice], ai_view: ComputerView) -> Advice:
    """It makes a compelled move, and tries to break free if it has no one to attack."""
    rules, view = ai_view.rules, ai_view.view
    me, _ = view.current()
    if not me.conditions:
        return player(ai_view)
    advice = compelled(ai_view) or player(ai_view)
    if not me.speed and not any(isinstance(each, Strike | UsePower) for each in advice.commands):
        for struggle in allowed(rules, view, "free"):
            return Advice(tuple(struggle.commands()), f"{me.name} {struggle.name}.")
    return advice
