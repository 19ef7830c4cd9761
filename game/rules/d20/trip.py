"""The trip: a touch attack, then Strength against the other's Strength or Dexterity."""

from functools import partial

from msgspec.structs import replace

from game.battle.model import events as ev
from game.battle.model.commands import Command, Refusal
from game.battle.model.figure import Figure, FigureId
from game.battle.model.plans import AttackPlan, MovePlan
from game.battle.model.state import State
from game.battle.model.stats import Attack
from game.battle.protocols.actions import Consequence
from game.battle.protocols.contests import Attempt
from game.battle.protocols.rule_set import Resolving
from game.rules.combat.blows import free_attacks
from game.rules.combat.close_combat import further_blow
from game.rules.combat.interrupts import InterruptibleAction, run_interruptible
from game.rules.d20 import manoeuvres, opportunity
from game.rules.d20.actions import foreseen
from game.rules.d20.attack_plan import plan_attack
from game.rules.d20.contests import opposed
from game.rules.d20.powers import POWER_RULES
from game.rules.d20.striking import roll_attack
from game.rules.d20.weapons import is_a
from game.rules.rulebook import deed
from game.rules.traits.melee.feats import ImprovedTrip
from game.rules.traits.melee.trip import PRONE, can_be_thrown, throw

_HOOKS = ("flail", "halberd", "guisarme", "scythe", "sickle", "whip", "spiked chain", "kama")


class Trip(Command):
    target: FigureId


def _hook(figure: Figure) -> Attack | None:
    """A weapon made for tripping."""
    return next((a for a in figure.stats.attacks if not a.is_ranged and is_a(a, *_HOOKS)), None)


def _plan_touch(state: State, command: Trip) -> AttackPlan | Refusal:
    figure, _ = state.current()
    attack = manoeuvres.bare_hands(figure, "trip")
    if hook := _hook(figure):
        attack = replace(hook, name=f"trip with the {hook.name}")
    return manoeuvres.plan_touch(state, command.target, attack)


def _may_answer(tripper: Figure, target: Figure) -> bool:
    """One who trips with a weapon lets it go slack, and keeps its feet."""
    return target.can_act and not _hook(tripper) and can_be_thrown(target, tripper)


def _check(state: State, command: Trip) -> Refusal | None:
    if refusal := manoeuvres.unfit(state, command.target, "trip"):
        return refusal
    if not can_be_thrown(state.current()[0], target := state.figures[command.target]):
        why = "is in the air" if target.can("walk") else "is down already"
        return Refusal("prone", f"{target.name} {why}.")
    plan = _plan_touch(state, command)
    return plan if isinstance(plan, Refusal) else None


def _opening(state: State, command: Trip) -> InterruptibleAction:
    figure, _ = state.current()
    if not (_hook(figure) or ImprovedTrip.key in figure.stats.traits):
        state = yield from opportunity.provoke(state, command.target)
    return state


def _foresee(state: State, command: Trip) -> MovePlan | Refusal:
    return _check(state, command) or foreseen(state, _opening(state, command))


def _follow_up(state: State, thrown: Figure) -> AttackPlan | None:
    figure, _ = state.current()
    if ImprovedTrip.key not in figure.stats.traits:
        return None
    plans = next(free_attacks(plan_attack, state, thrown, [figure], "follow-up attack"), [])
    return plans[0] if plans else None


def _consequences(state: State, command: Trip) -> list[Consequence]:
    figure, target = state.current()[0], state.figures[command.target]
    if isinstance(touch := _plan_touch(state, command), Refusal):
        return []
    hits, wins = touch.chance("hit"), opposed(state, Attempt("trip", figure, target)).chance
    found = [Consequence("to trip it", hits * wins, target.id, PRONE)]
    if _may_answer(figure, target):
        chance = hits * (1 - wins) * opposed(state, Attempt("trip", target, figure)).chance
        found.append(Consequence("to be tripped in return", chance, figure.id, PRONE))
    if plan := _follow_up(state, replace(target, conditions=target.conditions | {"prone"})):
        found.append(further_blow(plan)._replace(chance=hits * wins * plan.chance("hit")))
    return found


def _trip(state: State, command: Trip) -> Resolving[State]:
    state = yield ev.ActionSpent("trip")
    state, unhindered = yield from run_interruptible(state, _opening(state, command))
    figure, target = state.current()[0], state.figures[command.target]
    if not unhindered or isinstance(touch := _plan_touch(state, command), Refusal):
        return state
    state, hit = yield from manoeuvres.touch(state, touch)
    if not hit:
        return state
    state, won = yield from throw(POWER_RULES, state, Attempt("trip", figure, target))
    if won and (plan := _follow_up(state, state.figures[target.id])):
        state = yield from roll_attack(state, plan)
    elif not won and _may_answer(figure, target):
        state, _ = yield from throw(POWER_RULES, state, Attempt("trip", target, figure))
    return state


_offer = partial(
    manoeuvres.offer, command=Trip, verb="Trip", deed="trips", icon="prone", key="Shift+Q"
)
TRIP = deed(
    Trip, _check, _trip, role="manoeuvre", offer=_offer, foresee=_foresee,
    consequences=_consequences,
)  # fmt: skip
