"""Starting a grapple: a touch attack, then an opposed grapple check."""

from functools import partial

from game.battle.model import events as ev
from game.battle.model.commands import Command, Refusal
from game.battle.model.figure import FigureId
from game.battle.model.plans import AttackPlan, MovePlan
from game.battle.model.state import State
from game.battle.protocols.actions import Consequence
from game.battle.protocols.contests import Attempt
from game.battle.protocols.rule_set import Resolving, happen
from game.rules.combat.interrupts import InterruptibleAction, run_interruptible
from game.rules.combat.wrestling import Wrestling
from game.rules.d20 import manoeuvres, opportunity
from game.rules.d20.actions import foreseen
from game.rules.d20.contests import opposed
from game.rules.d20.striking import MELEE
from game.rules.rulebook import deed
from game.rules.traits.melee import holds
from game.rules.traits.melee.blood_drain import BloodDrain
from game.rules.traits.melee.feats import ImprovedGrapple
from game.rules.traits.melee.grab import Grab

WRESTLING = Wrestling(MELEE)


class Grapple(Command):
    target: FigureId


def _plan_touch(state: State, command: Grapple) -> AttackPlan | Refusal:
    hands = manoeuvres.bare_hands(state.current()[0], "grapple")
    return manoeuvres.plan_touch(state, command.target, hands)


def _is_joining(state: State, command: Grapple) -> bool:
    """One who is in a grapple already can neither strike first nor duck."""
    return "grappled" in state.figures[command.target].conditions


def _check(state: State, command: Grapple) -> Refusal | None:
    plan = manoeuvres.unfit(state, command.target, "hold") or _plan_touch(state, command)
    return plan if isinstance(plan, Refusal) else None


def _opening(state: State, command: Grapple) -> InterruptibleAction:
    if state.current()[0].stats.traits.keys().isdisjoint((ImprovedGrapple.key, Grab.key)):
        state = yield from opportunity.provoke(state, command.target)
    return state


def _foresee(state: State, command: Grapple) -> MovePlan | Refusal:
    return _check(state, command) or foreseen(state, _opening(state, command))


def _consequences(state: State, command: Grapple) -> list[Consequence]:
    figure, target = state.current()[0], state.figures[command.target]
    if isinstance(touch := _plan_touch(state, command), Refusal):
        return []
    chance = opposed(state, Attempt("hold", figure, target)).chance
    chance *= 1 if _is_joining(state, command) else touch.chance("hit")
    for blow in foreseen(state, _opening(state, command)).free_attacks:
        chance *= sum(p for damage, p in blow.plan.damage_chances() if not damage)
    damage = WRESTLING.mean_harm(state, figure)
    damage += drain.worth(target) if (drain := BloodDrain.of(figure)) else 0
    return [Consequence("to take hold", chance, target.id, holds.grappled_by(figure), damage)]


def _grapple(state: State, command: Grapple) -> Resolving[State]:
    """A wound from the attack of opportunity foils it."""
    before, _ = state.current()
    state = yield ev.ActionSpent("grapple")
    state, unhindered = yield from run_interruptible(state, _opening(state, command))
    figure, target = state.current()[0], state.figures[command.target]
    touch = _plan_touch(state, command)
    if not unhindered or figure.hp < before.hp or isinstance(touch, Refusal):
        return (yield from happen(ev.TraitUsed(figure.id, "is beaten off by", target.id)))
    if not _is_joining(state, command):
        state, hit = yield from manoeuvres.touch(state, touch)
        if not hit:
            return state
    elif figure.hidden:
        state = yield ev.Revealed(figure.id)
    state, margin = yield from opposed(state, Attempt("hold", figure, target)).roll(state)
    if margin is None:
        return state
    state = yield ev.TraitUsed(figure.id, "takes hold of", target.id)
    state = yield from holds.take_hold(state, figure, target)
    return (yield from WRESTLING.hurt(state, figure, target))


_offer = partial(
    manoeuvres.offer, command=Grapple, verb="Grapple", deed="grapples", icon="grappled",
    key="Shift+H",
)  # fmt: skip
GRAPPLE = deed(
    Grapple, _check, _grapple, role="manoeuvre", offer=_offer, foresee=_foresee,
    consequences=_consequences,
)  # fmt: skip
