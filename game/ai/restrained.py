"""What a computer player of any level does when a condition leaves it little choice."""

from collections.abc import Callable

from game.ai.computer_view import Advice, ComputerView, allowed
from game.rules.combat.powers import UsePower
from game.rules.commands import Strike


def within_its_bonds(player: Callable[[ComputerView], Advice], ai_view: ComputerView) -> Advice:
    """It makes a compelled move, and tries to break free if it has no one to attack."""
    rules, view = ai_view.rules, ai_view.view
    me, _ = view.current()
    if not me.conditions:
        return player(ai_view)
    for order in allowed(rules, view, "obey"):
        return Advice(tuple(order.commands()), f"{me.name} {order.name}.")
    advice = player(ai_view)
    if not me.speed and not any(isinstance(each, Strike | UsePower) for each in advice.commands):
        for struggle in allowed(rules, view, "free"):
            return Advice(tuple(struggle.commands()), f"{me.name} {struggle.name}.")
    return advice
