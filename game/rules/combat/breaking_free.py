"""A Strength check against a web, or anything else that holds with a DC."""

from collections.abc import Callable, Iterator

from game.battle.model.commands import Command, Refusal
from game.battle.model.events import ActionSpent, EffectEnded
from game.battle.model.figure import Figure
from game.battle.model.plans import CheckPlan
from game.battle.model.state import State
from game.battle.protocols.actions import Action
from game.battle.protocols.rule_set import Resolving
from game.rules.combat.checks import roll_check
from game.rules.rulebook import Rule, deed

BREAK_FREE = "break free"


class BreakFree(Command):
    """The acting figure tries the easiest of its bonds."""


def breaking_free(
    spent: Callable[[State], Refusal | None],
    plan_check: Callable[[State, Figure, str, int], CheckPlan],
    cost: str,
) -> Rule:
    """`plan_check` is a Strength check with a title, against a DC."""

    def plan(state: State) -> tuple[str, CheckPlan] | None:
        figure, _ = state.current()
        bonds = [(each.escape, each.name) for each in figure.effects if each.escape]
        if not bonds:
            return None
        dc, name = min(bonds)
        return name, plan_check(state, figure, "tries to break free", dc)

    def check(state: State, command: BreakFree) -> Refusal | None:
        if plan(state) is None:
            return Refusal("free", f"{state.current()[0].name} has nothing to break free of.")
        return spent(state)

    def resolve(state: State, command: BreakFree) -> Resolving[State]:
        attempt = plan(state)
        assert attempt is not None
        state = yield ActionSpent(BREAK_FREE)
        state, success = yield from roll_check(state, attempt[1])
        if success:
            state = yield EffectEnded(attempt[1].figure, attempt[0])
        return state

    def offer(state: State) -> Iterator[Action]:
        if attempt := plan(state):
            label = f"Break free: {attempt[1].chance:.0%} by Strength"
            yield Action(
                label, BreakFree(), cost, "stuck", "Shift+E", name="tries to break free",
                button="Break free", tip=f"{cost}. {label}",
            )  # fmt: skip

    return deed(BreakFree, check, resolve, role="free", offer=offer)
