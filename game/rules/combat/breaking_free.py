"""A Strength check against a web or the like, and the action that puts out flames."""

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
    """The acting figure ends an effect that only takes an action, or tries its easiest bond."""


def breaking_free(
    spent: Callable[[State], Refusal | None],
    plan_check: Callable[[State, Figure, str, int], CheckPlan],
    cost: str,
) -> Rule:
    """`plan_check` is a Strength check with a title, against a DC."""

    def plan(state: State) -> tuple[str, CheckPlan | None] | None:
        figure, _ = state.current()
        if sure := next((each for each in figure.effects if each.ends_on_action), None):
            return sure.name, None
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
        (figure, _), (name, trial) = state.current(), attempt
        state = yield ActionSpent(BREAK_FREE)
        state, success = (yield from roll_check(state, trial)) if trial else (state, True)
        if success:
            state = yield EffectEnded(figure.id, name)
        return state

    def offer(state: State) -> Iterator[Action]:
        if attempt := plan(state):
            name, trial = attempt
            label = f"Break free: {trial.chance:.0%} by Strength" if trial else f"Stop {name}"
            yield Action(
                label, BreakFree(), cost, "stuck", "Shift+E", tip=f"{cost}. {label}",
                name="tries to break free" if trial else f"stops {name}",
                button="Break free" if trial else label,
            )  # fmt: skip

    return deed(BreakFree, check, resolve, role="free", offer=offer)
