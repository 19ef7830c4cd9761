"""What a figure does where it stands: attacks, powers, loading, defence, standing up, dropping."""

from collections.abc import Iterator

from game.battle.model import events as ev
from game.battle.model.commands import Command, Refusal
from game.battle.model.effects import TOTAL_DEFENCE, Effect
from game.battle.model.plans import MovePlan, PowerPlan
from game.battle.model.state import State
from game.battle.protocols.actions import Action
from game.battle.protocols.rule_set import Resolving, happen
from game.rules.combat import effects
from game.rules.combat.befalling import unleash
from game.rules.combat.interrupts import InterruptibleAction, foresee, run_interruptible
from game.rules.combat.powers import Improvise, UsePower, is_free, plan_power
from game.rules.commands import GetUp, Strike
from game.rules.d20 import opportunity, readying
from game.rules.d20.attack_plan import plan_attack
from game.rules.d20.powers import POWER_RULES, concentrate, provokes
from game.rules.d20.striking import MELEE, roll_attack
from game.rules.d20.turn import KINDS, LOADS, attacks_left, no_action_left
from game.rules.d20.weapons import Load, loaded, loading, unloaded
from game.rules.d20.wording import FULL_ATTACK
from game.rules.rulebook import deed, no_such_figure, ruling

DEFENCE_AC = 4


class TotalDefence(Command):
    pass


class DropProne(Command):
    pass


def foreseen(state: State, opening: InterruptibleAction) -> MovePlan:
    """The free attacks that a deed gives before it is done."""
    return MovePlan((), 0, foresee(state, opening).free_attacks, may_attack=True)


def _before_strike(state: State, command: Strike) -> InterruptibleAction:
    attack = state.current()[0].stats.attacks[command.attack]
    if attack.is_ranged or attack.unarmed:
        state = yield from opportunity.provoke(state, None if attack.is_ranged else command.target)
    return state


def _before_power(state: State, command: UsePower) -> InterruptibleAction:
    power = state.current()[0].stats.powers[command.power]
    state = yield from readying.before_power(state)
    return (yield from opportunity.provoke(state)) if provokes(power) else state


def foresee_strike(state: State, command: Strike) -> MovePlan | Refusal:
    figure, _ = state.current()
    if not 0 <= command.attack < len(figure.stats.attacks):
        return Refusal("no attack", f"{figure.name} has no such attack.")
    return foreseen(state, _before_strike(state, command))


def foresee_power(state: State, command: UsePower) -> MovePlan | Refusal:
    figure, _ = state.current()
    if not 0 <= command.power < len(figure.stats.powers):
        return Refusal("no power", f"{figure.name} has no such power.")
    return foreseen(state, _before_power(state, command))


def foresee_provoking(state: State, command: Load | GetUp) -> MovePlan:
    return foreseen(state, opportunity.provoke(state))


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
    state, unhindered = yield from run_interruptible(state, _before_strike(state, command))
    plan = plan_attack(
        state, state.figures[figure.id], state.figures[command.target], command.attack
    )
    state = yield from happen(ev.AttackSpent(command.attack))
    if not unhindered or isinstance(plan, Refusal):
        return state
    if figure.hidden:
        state = yield ev.Revealed(figure.id)
    return (yield from roll_attack(state, plan))


def offer_loads(state: State) -> Iterator[Action]:
    figure, _ = state.current()
    for nth, index in enumerate(unloaded(figure)):
        attack = figure.stats.attacks[index]
        cost = f"a {loading(attack)} action"
        yield Action(
            f"Load the {attack.name}: {cost}", Load(index), cost.capitalize(), "bow",
            None if nth else "Shift+L", attack=index, name=f"loads its {attack.name}",
            button="Load",
        )  # fmt: skip


def check_load(state: State, command: Load) -> Refusal | None:
    figure, _ = state.current()
    if command.attack not in unloaded(figure):
        return Refusal("loaded", f"{figure.name} has no such weapon to load.")
    return no_action_left(state, KINDS[LOADS[loading(figure.stats.attacks[command.attack])]])


def load(state: State, command: Load) -> Resolving[State]:
    figure, _ = state.current()
    state = yield ev.ActionSpent(LOADS[loading(figure.stats.attacks[command.attack])])
    state, unhindered = yield from run_interruptible(state, opportunity.provoke(state))
    return (yield from happen(loaded(state.current()[0], command.attack))) if unhindered else state


def check_power(state: State, command: UsePower | Improvise) -> Refusal | None:
    spent = None if is_free(state, command) else no_action_left(state, "standard")
    plan = spent or plan_power(POWER_RULES, state, command)
    return plan if isinstance(plan, Refusal) else None


def let_loose(state: State, command: UsePower | Improvise) -> Resolving[State]:
    plan = plan_power(POWER_RULES, state, command)
    return (yield from unleash(POWER_RULES, state, plan)) if isinstance(plan, PowerPlan) else state


def use_power(state: State, command: UsePower) -> Resolving[State]:
    if not is_free(state, command):
        state = yield ev.ActionSpent("power")
    caster, _ = state.current()
    state, unhindered = yield from run_interruptible(state, _before_power(state, command))
    if unhindered:
        state, unhindered = yield from concentrate(state, caster, command.power)
    return (yield from let_loose(state, command)) if unhindered else state


def offer_defence(state: State) -> Iterator[Action]:
    label, cost = f"Total defence: {DEFENCE_AC:+d} AC", "A standard action"
    yield Action(label, TotalDefence(), cost, "shield", "J", name="takes total defence")


def check_defence(state: State, command: TotalDefence) -> Refusal | None:
    return no_action_left(state, "standard")


def total_defence(state: State, command: TotalDefence) -> Resolving[State]:
    state = yield ev.ActionSpent("total defence")
    effect = Effect(TOTAL_DEFENCE, ac=DEFENCE_AC, rounds=1)
    return (yield from effects.give(state, state.current()[0].id, effect))


def offer_standing(state: State) -> Iterator[Action]:
    label, cost = "Stand up", "A move action"
    if "prone" in state.current()[0].conditions:
        yield Action(label, GetUp(), cost, "get-up", "Y", button=label, tip=f"{cost}. {label}")


def check_stand(state: State, command: GetUp) -> Refusal | None:
    figure, _ = state.current()
    if "prone" not in figure.conditions:
        return Refusal("not prone", f"{figure.name} is on its feet.")
    return no_action_left(state, "move")


def stand_up(state: State, command: GetUp) -> Resolving[State]:
    state = yield ev.ActionSpent("stand up")
    state, unhindered = yield from run_interruptible(state, opportunity.provoke(state))
    if unhindered:
        state = yield ev.ConditionSet(state.current()[0].id, "prone", False)
    return state


def offer_dropping(state: State) -> Iterator[Action]:
    if "prone" not in state.current()[0].conditions:
        yield Action("Drop prone", DropProne(), "A free action", "prone", "Shift+Y")


def check_drop(state: State, command: DropProne) -> Refusal | None:
    figure, _ = state.current()
    if "prone" in figure.conditions:
        return Refusal("prone", f"{figure.name} is prone already.")
    return no_action_left(state, "free")


def drop_prone(state: State, command: DropProne) -> Resolving[State]:
    yield ev.ActionSpent("drop prone")
    return (yield from happen(ev.ConditionSet(state.current()[0].id, "prone", True)))


RULES = (
    deed(Strike, check_strike, strike, foresee=foresee_strike, consequences=MELEE.after_a_strike),
    deed(UsePower, check_power, use_power, foresee=foresee_power),
    ruling(Improvise, check_power, let_loose),
)
LOAD = deed(Load, check_load, load, role="load", offer=offer_loads, foresee=foresee_provoking)
DEFEND = deed(TotalDefence, check_defence, total_defence, role="guard", offer=offer_defence)
STAND = deed(
    GetUp, check_stand, stand_up, role="stand", offer=offer_standing, foresee=foresee_provoking
)
DROP = deed(DropProne, check_drop, drop_prone, role="drop", offer=offer_dropping)
