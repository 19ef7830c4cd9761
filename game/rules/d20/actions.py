"""What a figure does where it stands: attacks, powers, loading, defence, standing up, dropping."""

from typing import TypeAlias

from game.battle import events as ev
from game.battle.commands import Command, Refusal
from game.battle.d20_log import FULL_ATTACK
from game.battle.plans import MovePlan, PowerPlan
from game.battle.powers import Effect
from game.battle.rule_set import Resolving, happen
from game.battle.state import State
from game.rules.common import effects
from game.rules.common.commands import GetUp, Strike
from game.rules.common.courses import Course, foresee, run_course
from game.rules.common.powers import Improvise, UsePower, plan_power, unleash
from game.rules.common.rulebook import no_such_figure
from game.rules.d20 import opportunity, readying
from game.rules.d20.attack_plan import TOTAL_DEFENCE, plan_attack
from game.rules.d20.criticals import roll_attack
from game.rules.d20.loading import Load, loaded, unloaded
from game.rules.d20.powers import POWER_RULES, concentrate, provokes
from game.rules.d20.turn import KINDS, LOADS, attacks_left, no_action_left
from game.rules.d20.weapons import loading

DEFENCE_AC = 4

Provoking: TypeAlias = Strike | UsePower | GetUp | Load


class TotalDefence(Command):
    pass


class DropProne(Command):
    pass


def _opening(state: State, command: Provoking) -> Course:
    """What enemies may do before the deed itself."""
    stats = state.current()[0].stats
    if isinstance(command, UsePower):
        state = yield from readying.before_power(state)
        if not provokes(stats.powers[command.power]):
            return state
    if isinstance(command, Strike) and not (attack := stats.attacks[command.attack]).is_ranged:
        return (yield from opportunity.provoke(state, command.target)) if attack.unarmed else state
    return (yield from opportunity.provoke(state))


def plan_provoking(state: State, command: Provoking) -> MovePlan | Refusal:
    figure, _ = state.current()
    if isinstance(command, Strike) and not 0 <= command.attack < len(figure.stats.attacks):
        return Refusal("no attack", f"{figure.name} has no such attack.")
    if isinstance(command, UsePower) and not 0 <= command.power < len(figure.stats.powers):
        return Refusal("no power", f"{figure.name} has no such power.")
    free_attacks = foresee(state, _opening(state, command)).free_attacks
    return MovePlan((), 0, free_attacks, may_attack=True)


def check_strike(state: State, command: Strike) -> Refusal | None:
    figure, _ = state.current()
    if refusal := no_such_figure(state, command.target, figure.side):
        return refusal
    left = attacks_left(state)
    plan = plan_attack(state, figure, state.figures[command.target], command.attack)
    if isinstance(plan, Refusal):
        return plan
    if command.attack in left:
        return None
    if command.attack in unloaded(figure) and not no_action_left(state, "standard"):
        return Refusal("unloaded", f"The {plan.attack.name} must be loaded first.")
    if left:
        return Refusal("acted", f"The {plan.attack.name} has no further part in this full attack.")
    return no_action_left(state, "standard")


def strike(state: State, command: Strike) -> Resolving[State]:
    figure, turn = state.current()
    if turn.attacks and FULL_ATTACK not in turn.actions:
        state = yield ev.ActionSpent(FULL_ATTACK)
    state, unhindered = yield from run_course(state, _opening(state, command))
    plan = plan_attack(
        state, state.figures[figure.id], state.figures[command.target], command.attack
    )
    state = yield from happen(ev.AttackSpent(command.attack))
    if not unhindered or isinstance(plan, Refusal):
        return state
    if figure.hidden:
        state = yield ev.Revealed(figure.id)
    return (yield from roll_attack(state, plan))


def check_load(state: State, command: Load) -> Refusal | None:
    figure, _ = state.current()
    if command.attack not in unloaded(figure):
        return Refusal("loaded", f"{figure.name} has no such weapon to load.")
    return no_action_left(state, KINDS[LOADS[loading(figure.stats.attacks[command.attack])]])


def load(state: State, command: Load) -> Resolving[State]:
    figure, _ = state.current()
    state = yield ev.ActionSpent(LOADS[loading(figure.stats.attacks[command.attack])])
    state, unhindered = yield from run_course(state, _opening(state, command))
    return (yield from happen(loaded(state.current()[0], command.attack))) if unhindered else state


def check_power(state: State, command: UsePower | Improvise) -> Refusal | None:
    spent = no_action_left(state, "standard") if isinstance(command, UsePower) else None
    plan = spent or plan_power(POWER_RULES, state, command)
    return plan if isinstance(plan, Refusal) else None


def let_loose(state: State, command: UsePower | Improvise) -> Resolving[State]:
    plan = plan_power(POWER_RULES, state, command)
    return (yield from unleash(POWER_RULES, state, plan)) if isinstance(plan, PowerPlan) else state


def use_power(state: State, command: UsePower) -> Resolving[State]:
    state = yield ev.ActionSpent("power")
    caster, _ = state.current()
    state, unhindered = yield from run_course(state, _opening(state, command))
    if unhindered:
        state, unhindered = yield from concentrate(state, caster, command.power)
    return (yield from let_loose(state, command)) if unhindered else state


def check_defence(state: State, command: TotalDefence) -> Refusal | None:
    return no_action_left(state, "standard")


def total_defence(state: State, command: TotalDefence) -> Resolving[State]:
    state = yield ev.ActionSpent("total defence")
    effect = Effect(TOTAL_DEFENCE, ac=DEFENCE_AC, rounds=1)
    return (yield from effects.give(state, state.current()[0].id, effect))


def check_stand(state: State, command: GetUp) -> Refusal | None:
    figure, _ = state.current()
    if "prone" not in figure.conditions:
        return Refusal("not prone", f"{figure.name} is on its feet.")
    return no_action_left(state, "move")


def stand_up(state: State, command: GetUp) -> Resolving[State]:
    state = yield ev.ActionSpent("stand up")
    state, unhindered = yield from run_course(state, _opening(state, command))
    if unhindered:
        state = yield ev.ConditionSet(state.current()[0].id, "prone", False)
    return state


def check_drop(state: State, command: DropProne) -> Refusal | None:
    figure, _ = state.current()
    if "prone" in figure.conditions:
        return Refusal("prone", f"{figure.name} is prone already.")
    return no_action_left(state, "free")


def drop_prone(state: State, command: DropProne) -> Resolving[State]:
    yield ev.ActionSpent("drop prone")
    return (yield from happen(ev.ConditionSet(state.current()[0].id, "prone", True)))
