"""The bull rush: Strength against Strength, to push a foe straight back."""

from functools import partial
from itertools import islice, takewhile

from msgspec.structs import replace

from game.battle.model import events as ev
from game.battle.model.commands import Command, Refusal
from game.battle.model.figure import FigureId
from game.battle.model.plans import MovePlan
from game.battle.model.state import State
from game.battle.protocols.actions import Consequence
from game.battle.protocols.contests import Attempt
from game.battle.protocols.rule_set import Resolving, happen
from game.grid.cells import CELL_FEET, Cell
from game.rules.combat import traps
from game.rules.combat.height import drop_to, fall_dice, pushed
from game.rules.combat.interrupts import InterruptibleAction, run_interruptible
from game.rules.combat.overrunning import straight_on
from game.rules.d20 import manoeuvres, opportunity
from game.rules.d20.actions import foreseen
from game.rules.d20.contests import opposed
from game.rules.d20.powers import POWER_RULES
from game.rules.rulebook import deed
from game.rules.spaces.registry import space_of
from game.rules.traits.melee.feats import ImprovedBullRush

_POINTS_A_CELL = 5


class BullRush(Command):
    target: FigureId


def _way_back(state: State, command: BullRush) -> list[Cell]:
    """As far as the target could be pushed."""
    figure, target, space = state.current()[0], state.figures[command.target], space_of(state)
    line = islice(
        straight_on(state, target, figure, target, over_an_edge=True), figure.speed // CELL_FEET
    )
    return list(takewhile(lambda at: not space.occupants(target, at), line))


def _check(state: State, command: BullRush) -> Refusal | None:
    figure, _ = state.current()
    if refusal := manoeuvres.unfit(state, command.target, "push"):
        return refusal
    target = state.figures[command.target]
    if not (figure.speed and figure.can("walk")):
        return Refusal("hindered", f"{figure.name} is in no state to rush anyone.")
    shove = replace(manoeuvres.bare_hands(figure, "bull rush"), reach=CELL_FEET)
    if isinstance(plan := manoeuvres.plan_touch(state, target.id, shove), Refusal):
        return plan
    if _way_back(state, command):
        return None
    return Refusal("no room", f"There is no room behind {target.name}.")


def _opening(state: State, command: BullRush) -> InterruptibleAction:
    spared = command.target if ImprovedBullRush.key in state.current()[0].stats.traits else None
    return opportunity.provoke(state, but=spared)


def _foresee(state: State, command: BullRush) -> MovePlan | Refusal:
    return _check(state, command) or foreseen(state, _opening(state, command))


def _consequences(state: State, command: BullRush) -> list[Consequence]:
    figure, target = state.current()[0], state.figures[command.target]
    contest = opposed(state, Attempt("push", figure, target))
    drop = drop_to(state, target, _way_back(state, command)[0])
    words, dice = (
        f"to push it off a {drop}-ft ledge" if drop else "to push it back",
        fall_dice(drop),
    )
    return [Consequence(words, contest.chance, target.id, None, dice.mean if dice else 0)]


def _bull_rush(state: State, command: BullRush) -> Resolving[State]:
    """Past the first cell, the rusher follows. A trap under either of them ends it."""
    if (figure := state.current()[0]).hidden:
        yield ev.Revealed(figure.id)
    state = yield ev.ActionSpent("bull rush")
    state, unhindered = yield from run_interruptible(state, _opening(state, command))
    figure, target = state.current()[0], state.figures[command.target]
    if not unhindered:
        return state
    state, margin = yield from opposed(state, Attempt("push", figure, target)).roll(state)
    if margin is None:
        return state
    state = yield from happen(ev.TraitUsed(figure.id, "pushes back", target.id))
    behind = straight_on(state, figure, figure, target)
    for nth, at in enumerate(_way_back(state, command)[: 1 + margin // _POINTS_A_CELL]):
        if nth:
            step = next(behind, None)
            if step is None or space_of(state).occupants(figure, step):
                break
            state = yield ev.Shifted(figure.id, step)
        state = yield from pushed(POWER_RULES, state, target.id, at)
        rusher, rushed = state.figures[figure.id], state.figures[target.id]
        if traps.entered(state, target, rushed) or traps.stepped_on(state, figure, rusher):
            break
    return state


_offer = partial(
    manoeuvres.offer, command=BullRush, verb="Bull rush", deed="bull rushes", icon="charge",
    key="Shift+B",
)  # fmt: skip
BULL_RUSH = deed(
    BullRush, _check, _bull_rush, role="manoeuvre", offer=_offer, foresee=_foresee,
    consequences=_consequences,
)  # fmt: skip
