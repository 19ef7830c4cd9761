"""The charge: a straight run, then a melee attack that does more damage."""

from msgspec.structs import replace

from game.battle.afflictions import with_effect
from game.battle.commands import Refusal
from game.battle.events import ActionSpent, AttackSpent, Revealed
from game.battle.figure import Figure
from game.battle.places import by_zones
from game.battle.plans import AttackPlan, Modifier, MovePlan
from game.battle.powers import Effect
from game.battle.rule_set import Resolving
from game.battle.state import State
from game.battle.view import view
from game.grid.cells import CELL_FEET, Feet
from game.rules.common import effects
from game.rules.common.commands import Charge, Move
from game.rules.common.rulebook import no_such_figure, switched_off
from game.rules.common.spaces import space_of
from game.rules.siege import movement
from game.rules.siege.attack import roll_attack
from game.rules.siege.attack_plan import plan_attack
from game.rules.siege.turn import movement_begun, no_action_left


def plan_charge(state: State, command: Charge) -> tuple[MovePlan, AttackPlan] | Refusal:
    """On what the charger knows. Of the straight runs, the safest, and then the shortest."""
    figure, _ = state.current()
    state = view(state, figure.side)
    if refusal := _unready(state, command):
        return refusal
    house, target = state.house, state.figures[command.target]
    least, most = (figure.stats.speed * n for n in (house.charge_least, house.charge_most))
    figure = replace(with_effect(figure, _charging(state)), hidden=False)
    exposed, space = state.with_figures([figure]), space_of(state)
    reach = figure.stats.attacks[command.attack].reach
    # Saves tracing runs across the whole map. Stopping short may save a dear diagonal too.
    if (apart := space.feet_between(figure, target)) > most + 2 * reach + CELL_FEET:
        reason = f"A charge runs {least} to {most} ft, and {target.name} is {apart} ft away."
        return Refusal("wrong distance", reason)
    plans = [
        plan
        for path in space.straight_runs(figure, target, reach)
        if isinstance(plan := movement.plan_movement(exposed, Move(path)), MovePlan)
    ]
    if not plans and space.engages(figure, target):
        return Refusal("wrong distance", f"{target.name} is too near to charge.")
    if not plans:
        return Refusal("no run", f"There is no straight, clear run to {target.name}.")
    allowed = [plan for plan in plans if least <= _length(state, plan) and plan.feet <= most]
    if not allowed:
        feet = plans[0].feet if plans[0].feet > most else _length(state, plans[0])
        reason = f"A charge runs {least} to {most} ft, and this would be {feet} ft."
        return Refusal("wrong distance", reason)
    run = min(allowed, key=lambda plan: (len(plan.free_attacks), plan.feet))
    there = replace(figure, at=run.path[-1])
    blow = _blow(state.with_figures([there]), there, target, command.attack)
    return blow if isinstance(blow, Refusal) else (replace(run, may_attack=True), blow)


def _length(state: State, run: MovePlan) -> Feet:
    """The ground covered: rough going uses up a run, but does not make it longer."""
    figure, _ = state.current()
    start = replace(figure, stats=replace(figure.stats, size="medium"))
    return space_of(state).feet_between(start, replace(start, at=run.path[-1]))


def _unready(state: State, command: Charge) -> Refusal | None:
    figure, _ = state.current()
    attacks = figure.stats.attacks
    if not state.house.charge:
        return switched_off("Charging")
    if by_zones(state):
        return Refusal("by zones", "There is no charging in a battle by zones.")
    if not 0 <= command.attack < len(attacks) or attacks[command.attack].is_ranged:
        return Refusal("no attack", "A charge ends in a melee attack.")
    if "prone" in figure.conditions:
        return Refusal("prone", f"{figure.name} must get up first.")
    refusal = no_such_figure(state, command.target, figure.side) or no_action_left(state)
    return refusal or movement_begun(state, "A charge")


def _charging(state: State) -> Effect:
    return Effect("charging", ac=state.house.charge_ac, rounds=1)


def _blow(state: State, figure: Figure, target: Figure, attack: int) -> AttackPlan | Refusal:
    plan = plan_attack(state, figure, target, attack)
    if isinstance(plan, Refusal) or not state.house.charge_damage:
        return plan
    bonus = Modifier("charge", state.house.charge_damage, "damage")
    return replace(plan, modifiers=(*plan.modifiers, bonus))


def check_charge(state: State, command: Charge) -> Refusal | None:
    plan = plan_charge(state, command)
    return plan if isinstance(plan, Refusal) else None


def charge(state: State, command: Charge) -> Resolving[State]:
    plan, (figure, _) = plan_charge(state, command), state.current()
    assert not isinstance(plan, Refusal)
    if figure.hidden:
        state = yield Revealed(figure.id)
    state = yield from effects.give(state, figure.id, _charging(state))
    state = yield from movement.move(state, Move(plan[0].path))
    figure, target = state.figures[figure.id], state.figures[command.target]
    blow = _blow(state, figure, target, command.attack)
    state = yield ActionSpent("charge")
    arrived = figure.can_act and figure.at == plan[0].path[-1] and "prone" not in figure.conditions
    if arrived and isinstance(blow, AttackPlan):
        for event in space_of(state).closing_in(figure, target):
            state = yield event
        state = yield AttackSpent(command.attack)
        state = yield from roll_attack(state, blow)
    return state
